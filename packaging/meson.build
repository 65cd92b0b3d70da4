# What is installed beside the programs. fxcc looks for the headers at ../share/fxcc/include.
share = get_option('datadir')
install_subdir('../runtime/include', install_dir: share / 'fxcc')
install_man('man/fxcc.1', 'man/cov-report.1', 'man/fxrepro.1')
install_subdir('../docs', install_dir: share / 'doc/fxcc', strip_directory: true)
install_data('../LICENSE', install_dir: share / 'doc/fxcc', rename: 'copyright')

install_data('completion/_fxcc', install_dir: share / 'zsh/site-functions')
foreach name : ['fxcc', 'cov-report', 'fxrepro']
  install_data('completion/fxcc.bash', install_dir: share / 'bash-completion/completions',
    rename: name)
endforeach
