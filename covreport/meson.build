html_assets = custom_target('html_assets.c',
  input: files('assets/index.js', 'assets/report.css', 'assets/report.js', 'assets/source.js'),
  output: 'html_assets.c',
  command: [embed, 'fx_html_assets', meson.project_source_root(), '@INPUT@'],
  capture: true)

covreport_sources = files(
  'build.c', 'cobertura.c', 'counts.c', 'decision.c', 'diff.c', 'filters.c', 'formats.c', 'gates.c',
  'glob.c', 'html.c', 'html_parts.c', 'html_source.c', 'impact.c', 'inputs.c', 'json.c', 'lcov.c',
  'load.c', 'markdown.c', 'markers.c', 'measured_unit.c', 'merge.c', 'objects.c', 'options.c',
  'output.c', 'patch.c', 'progress.c', 'report.c', 'reset.c', 'row_table.c', 'rows.c', 'runs.c',
  'runs_save.c', 'scope.c', 'series.c', 'sonar.c', 'source.c', 'test_sets.c', 'text.c', 'wording.c',
  'xml.c')
covreport_dependencies = [common, jansson, libxml2]
covreport = declare_dependency(
  link_with: static_library('covreport', covreport_sources, html_assets,
    dependencies: covreport_dependencies),
  dependencies: covreport_dependencies)
programs += {'cov-report': {'main': files('main.c'), 'dependencies': [covreport]}}

report_testing = declare_dependency(
  link_with: static_library('report-testing',
    '../test/support/data_writer.c', '../test/support/random_map.c', '../test/support/reporting.c',
    dependencies: covreport),
  dependencies: covreport)
foreach topic : ['decision', 'map', 'merge', 'rules', 'unusual']
  unit_tests += {'report_' + topic: [report_testing]}
endforeach
