# The helpers of tools/bench.
executable('bare-decode', 'bare-decode.c', dependencies: base_dep)
executable('explain-bench', 'explain-bench.c', dependencies: answers_dep)
executable('small-blocks', 'small-blocks.c', dependencies: writer_dep)
