/* A linker script that knows nothing of fxcc. */
MEMORY {
    flash (rx) : ORIGIN = 0, LENGTH = 256K
    ram (rwx) : ORIGIN = 0x20000000, LENGTH = 64K
}
SECTIONS {
    .text : { KEEP(*(.vectors)) *(.text*) } > flash
    .rodata : { *(.rodata*) } > flash
    .data : { data_start = .; *(.data*) data_end = .; } > ram AT > flash
    .bss : { *(.bss*) zeros_end = .; } > ram
    data_in_flash = LOADADDR(.data);
    stack_top = ORIGIN(ram) + LENGTH(ram);
}
