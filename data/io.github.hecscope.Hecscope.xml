<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-ghc-eventlog">
    <comment>GHC eventlog</comment>
    <icon name="io.github.hecscope.Hecscope"/>
    <glob pattern="*.eventlog"/>
    <glob pattern="*.eventlog.gz"/>
    <glob pattern="*.eventlog.zst"/>
    <magic priority="50">
      <match type="string" offset="0" value="hdrbhetb"/>
    </magic>
  </mime-type>
  <mime-type type="application/x-ghc-heap-profile">
    <comment>GHC heap profile</comment>
    <sub-class-of type="text/plain"/>
    <icon name="io.github.hecscope.Hecscope"/>
    <glob pattern="*.hp"/>
    <magic priority="50">
      <match type="string" offset="0" value="JOB &quot;"/>
    </magic>
  </mime-type>
  <mime-type type="application/x-ghc-time-profile">
    <comment>GHC time profile</comment>
    <sub-class-of type="text/plain"/>
    <icon name="io.github.hecscope.Hecscope"/>
    <!-- Other profilers use this ending too, so a type of theirs comes first. -->
    <glob pattern="*.prof" weight="30"/>
    <magic priority="50">
      <match type="string" offset="0:64" value="Time and Allocation Profiling Report"/>
    </magic>
  </mime-type>
</mime-info>
