test('scripts', find_program('test-scripts'), suite: 'tools')
