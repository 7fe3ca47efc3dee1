<?xml version="1.0" encoding="UTF-8"?>
<schemalist>
  <schema id="io.github.hecscope.Hecscope" path="/io/github/hecscope/Hecscope/">
    <key name="window-size" type="(ii)">
      <default>(1280, 880)</default>
      <summary>Width and height of a window that is not maximized</summary>
    </key>
    <key name="window-maximized" type="b">
      <default>false</default>
      <summary>Whether a window starts maximized</summary>
    </key>
    <key name="timeline-height" type="i">
      <default>0</default>
      <summary>Height of the pane above the tabs, or 0 to share the window by need</summary>
    </key>
    <key name="show-tabs" type="b">
      <default>true</default>
      <summary>Whether the tabs are shown under the timeline</summary>
    </key>
    <key name="show-inspector" type="b">
      <default>true</default>
      <summary>Whether the inspector is shown beside the timeline</summary>
    </key>
    <key name="dark-style" type="b">
      <default>false</default>
      <summary>Whether to use the dark style</summary>
      <description>Until this is set, the desktop decides.</description>
    </key>
    <key name="hidden-lanes" type="as">
      <default>[]</default>
      <summary>Kinds of lane that are hidden, such as “heap”</summary>
    </key>
  </schema>
</schemalist>
