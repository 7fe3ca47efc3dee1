# Counts the cases in meson's testlog.json. A program that prints no TAP is one case, and one that
# crashes, leaks or hangs has failed even if every case that it reported passed. With
# $HECSCOPE_TEST_STRICT, a case may skip only for want of other people's files.
def skip($name):
  if $ENV.HECSCOPE_TEST_STRICT and ($name | contains("needs other people's file") | not)
  then { outcome: "failed", note: "This may not skip: \($name)" }
  else { outcome: "skipped" } end;

def cases:
  ((.stdout // "") | split("\n") | map(
    if test("^(not )?ok\\b.*# *(SKIP|TODO)|^1\\.\\.0\\b"; "i") then skip(.)
    elif test("^ok\\b") then { outcome: "passed" }
    elif test("^not ok\\b") then { outcome: "failed" }
    else empty end)) as $reported
  | (if .result == "OK" then { outcome: "passed" }
     elif .result == "SKIP" or .result == "EXPECTEDFAIL" then skip(.name)
     else { outcome: "failed" } end) as $whole
  | if $reported == []
      or ($whole == { outcome: "failed" } and all($reported[]; .outcome != "failed"))
    then $reported + [$whole]
    else $reported end;

def count($outcome): map(select(.outcome == $outcome)) | length;

map(cases[])
| (.[].note | values),
  "\(count("passed")) passed, \(count("failed")) failed"
  + if count("skipped") > 0 then ", \(count("skipped")) skipped" else "" end
