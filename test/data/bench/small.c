/* One file of a project of many. NUMBER is replaced in each copy. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int weigh_NUMBER(char letter)
{
    switch (letter) {
    case 'a':
    case 'e':
        return 1;
    case ' ':
        return 0;
    default:
        return letter % 7 + NUMBER;
    }
}

int score_NUMBER(const char *text)
{
    char *copy = malloc(strlen(text) + 1);
    if (!copy) {
        perror("score");
        return -1;
    }
    int score = 0;
    for (const char *letter = strcpy(copy, text); *letter; letter++)
        score += weigh_NUMBER(*letter);
    free(copy);
    return score;
}
