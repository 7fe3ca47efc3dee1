scene_dep = declare_dependency(
  link_with: static_library('scene', 'scene.c', dependencies: [test_support_dep, writer_dep]),
  dependencies: [answers_dep, test_support_dep, writer_dep],
)

foreach name : ['bookmarks', 'figures', 'rules']
  test(name,
    executable('test-' + name, 'test-@0@.c'.format(name), dependencies: scene_dep),
    kwargs: test_options,
    suite: 'findings',
  )
endforeach

test('finding-commands',
  executable('test-commands', 'test-commands.c', dependencies: [cli_runner_dep, scene_dep]),
  depends: hecscope_cli,
  kwargs: test_options,
  suite: 'findings',
)
