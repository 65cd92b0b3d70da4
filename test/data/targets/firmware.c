/* Firmware for a Cortex-M3 with no C library, no heap and no constructors. It sends its counts
 * down the serial line, then asks for a reset. */
#include <fxcov.h>

#define UART_DATA (*(volatile unsigned *)0x4000c000)
#define RESET_CONTROL (*(volatile unsigned *)0xe000ed0c)

extern char data_in_flash[], data_start[], data_end[], zeros_end[], stack_top[];
void work(long laps);

static int send(const void *bytes, size_t size, void *unused)
{
    (void)unused;
    for (const unsigned char *byte = bytes; size--; byte++)
        UART_DATA = *byte;
    return 0;
}

static void start(void)
{
    for (volatile char *byte = data_start; byte < zeros_end; byte++)
        *byte = byte < data_end ? data_in_flash[byte - data_start] : 0;
    work(1000);
    fxcov_write(send, NULL);
    for (;;)
        RESET_CONTROL = 0x05fa0004;
}

__attribute__((used, section(".vectors"))) static void *const vectors[] = {stack_top, start};
