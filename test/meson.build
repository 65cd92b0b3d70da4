subdir('perfsearch')
