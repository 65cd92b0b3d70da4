covreport_dependencies = [common, jansson, libxml2]
covreport = declare_dependency(
  link_with: static_library('covreport',
    'build.c', 'cobertura.c', 'decision.c', 'diff.c', 'formats.c', 'gates.c', 'html.c',
    'impact.c', 'inputs.c', 'json.c', 'lcov.c', 'load.c', 'markdown.c', 'markers.c', 'merge.c',
    'objects.c', 'options.c', 'output.c', 'patch.c', 'paths.c', 'progress.c', 'report.c', 'rows.c',
    'scope.c', 'sonar.c', 'source.c', 'test_sets.c', 'text.c', 'wording.c', 'xml.c',
    dependencies: covreport_dependencies),
  dependencies: covreport_dependencies)
programs += {'cov-report': {'main': files('main.c'), 'dependencies': [covreport]}}
