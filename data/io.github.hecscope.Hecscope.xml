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
</mime-info>
