/* A family of programs that differ in how often one piece is repeated.
 *
 * Four cuts divide a text into head, opening, core, closing and tail. Member n has n openings and
 * n closings, so with the cuts at the bars member 3 of
 *
 *     x = |-(|y|)|;      is      x = -(-(-(y)));
 *
 * Repeated declarations and labels need names of their own. The digits of `serial` count up from
 * one copy to the next, as do those of `serial - 1`, which so names the previous copy. In the core
 * and the tail, `serial` names the last copy. */
#pragma once

#include <glib.h>

#define FAMILY_MAX_COUNT 65536
#define FAMILY_MAX_BYTES (2 << 20)

typedef enum {
    PART_HEAD,
    PART_OPENING,
    PART_CORE,
    PART_CLOSING,
    PART_TAIL,
    PART_COUNT
} Part;

typedef struct {
    char *text;               /* member 1 */
    int cuts[PART_COUNT - 1]; /* where each part ends */
    int serial;               /* or 0 */
} Family;

/* A family from its text and cuts. Without cuts, every member is `text`. */
Family *family_new(const char *text, const int *cuts, int serial);

void family_free(Family *family);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Family, family_free)

/* A serial that a program is unlikely to hold already. */
int family_draw_serial(GRand *random);

/* A copy of one part. */
char *family_part(const Family *family, Part part);

/* The text of member `count`. */
char *family_member(const Family *family, int count);

/* The largest count within the limits above. */
int family_max_count(const Family *family);

/* Replaces the bytes from `start` to `end`, and moves the cuts to match. */
void family_replace(Family *family, int start, int end, const char *replacement);

/* The repeated text with its names, numbers and spaces left out, by which to know a family that
 * has been seen before. */
char *family_signature(const Family *family);
