runtime_files = files('../common/fxcov_format.h', 'fxcov_abi.h', 'fxsan.c', 'fxsan_abi.h', 'fxsan_bare.h', 'fxsan_message.h', 'fxsan_posix.h', 'fxsan_windows.h', 'include/fxsan.h')
