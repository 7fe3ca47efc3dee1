<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/hecscope/Hecscope">
    <file>bookmark-button.ui</file>
    <file>compare-window.ui</file>
    <file>export-sheet.ui</file>
    <file>inspector.ui</file>
    <file>lane-menu.ui</file>
    <file>loading-page.ui</file>
    <file>log-page.ui</file>
    <file>notices.ui</file>
    <file>search-bar.ui</file>
    <file>start-page.ui</file>
    <file>tab-panel.ui</file>
    <file>table-rows.ui</file>
    <file>table-view.ui</file>
    <file>window.ui</file>
    <file>style.css</file>
    <file>help-overlay.ui</file>
    <file alias="icons/scalable/apps/io.github.hecscope.Hecscope.svg">icons/io.github.hecscope.Hecscope.svg</file>
    <file alias="icons/symbolic/apps/io.github.hecscope.Hecscope-symbolic.svg">icons/io.github.hecscope.Hecscope-symbolic.svg</file>
    <file compressed="true">gc-heavy.eventlog</file>
    <file>lazy-sparks.eventlog.zst</file>
    <file>slow-requests.eventlog.zst</file>
  </gresource>
  <gresource prefix="/io/github/hecscope/Hecscope/help">
    <file compressed="true">accounting.md</file>
    <file compressed="true">bookmarks.md</file>
    <file compressed="true">comparing.md</file>
    <file compressed="true">diagnosing.md</file>
    <file compressed="true">events.md</file>
    <file compressed="true">findings.md</file>
    <file compressed="true">glossary.md</file>
    <file compressed="true">live-logs.md</file>
    <file compressed="true">pictures.md</file>
    <file compressed="true">profiles.md</file>
    <file compressed="true">recording.md</file>
    <file compressed="true">sharing.md</file>
    <file compressed="true">threads-and-spans.md</file>
    <file compressed="true">tutorial.md</file>
    <file compressed="true">window.md</file>
    <file>images/comparison.png</file>
    <file>images/long-pause.png</file>
    <file>images/slow-request.png</file>
    <file>images/slow-sync.png</file>
    <file>images/tutorial-lazy.png</file>
  </gresource>
</gresources>
