render_sources += files(
  'canvas-stack.c',
  'canvas-text.c',
  'canvas.c',
  'theme.c',
)
