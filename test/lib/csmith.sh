# Random programs from csmith. They have no undefined behaviour, and print a checksum.

source "$SOURCE_ROOT/test/lib/outside.sh"

# About one seed in eight gives a program that does not end, so these leave at least 300.
csmith_seeds() {
    seq 360
}

# prepare_csmith SEED: as prepare_torture.
prepare_csmith() {
    cached csmith csmith --seed "$1" >random.c
    arguments=(-w -I/usr/include/csmith random.c)
    try_plain "$(md5sum <random.c)" 1 expected
    [[ $status != rejected ]] || skip Diagnostic "$TEST_TOOLCHAIN rejects the plain build"
    ((status == 0)) || skip Legacy 'the plain build does not end within a second'
    # C lets an optimiser take out an endless loop that has no effect, and a probe is one.
    [[ $TEST_TOOLCHAIN == clang && $TEST_LEVEL != O0 ]] || return 0
    TEST_CFLAGS=${TEST_CFLAGS/-$TEST_LEVEL/-O0} try_plain "$(md5sum <random.c)" 1 unoptimised
    ((status == 0)) || skip Legacy 'the plain build ends within a second only if it is optimised'
}
