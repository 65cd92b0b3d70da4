/* A build tool: `embed TABLE ROOT FILE...` prints C source that defines TABLE, an array of
 * FxEmbeddedFile, with each FILE named by its path from ROOT. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void print_bytes(int index, const char *path)
{
    FILE *file = fopen(path, "rb");
    if (!file) {
        perror(path);
        exit(EXIT_FAILURE);
    }
    printf("static const unsigned char file_%d[] = {\n", index);
    for (int byte; (byte = getc(file)) != EOF;)
        printf("%d,%s", byte, byte == '\n' ? "\n" : "");
    printf("0};\n");
    fclose(file);
}

static void print_entry(int index, const char *path, const char *root)
{
    char *absolute = realpath(path, nullptr);
    if (!absolute || strncmp(absolute, root, strlen(root)) != 0) {
        fprintf(stderr, "embed: %s is not in %s\n", path, root);
        exit(EXIT_FAILURE);
    }
    printf("    {\"%s\", (const char *)file_%d, sizeof file_%d - 1},\n",
           absolute + strlen(root) + 1, index, index);
    free(absolute);
}

int main(int argc, char **argv)
{
    char *root = argc > 2 ? realpath(argv[2], nullptr) : nullptr;
    if (!root) {
        fputs("usage: embed TABLE ROOT FILE...\n", stderr);
        return EXIT_FAILURE;
    }
    printf("#include \"common/embedded.h\"\n");
    for (int i = 3; i < argc; i++)
        print_bytes(i, argv[i]);
    printf("const FxEmbeddedFile %s[] = {\n", argv[1]);
    for (int i = 3; i < argc; i++)
        print_entry(i, argv[i], root);
    printf("    {NULL, NULL, 0},\n};\n");
    free(root);
    return fclose(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
