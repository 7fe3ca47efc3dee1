# Counts the cases in meson's testlog.json. A program that prints no TAP is one case, and one that
# crashes, leaks or hangs has failed even if every case that it reported passed.
def cases:
  ((.stdout // "") | split("\n") | map(
    if test("^(not )?ok\\b.*# *(SKIP|TODO)"; "i") then "skipped"
    elif test("^ok\\b") then "passed"
    elif test("^not ok\\b") then "failed"
    else empty end)) as $reported
  | ({ OK: "passed", SKIP: "skipped", EXPECTEDFAIL: "skipped" }[.result] // "failed") as $whole
  | if $reported == [] or ($whole == "failed" and ($reported | index("failed")) == null)
    then $reported + [$whole]
    else $reported end;

def count($outcome): map(select(. == $outcome)) | length;

map(cases[])
| "\(count("passed")) passed, \(count("failed")) failed"
  + if count("skipped") > 0 then ", \(count("skipped")) skipped" else "" end
