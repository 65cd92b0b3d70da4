/* The instrumented units of this program or library, which the linker gathers in one section. */

typedef struct __fxcov_unit *const unit_entry;

#ifdef _WIN32
/* The linker sorts sections by what follows the dollar sign. With --gc-sections, GNU ld keeps only
 * a few families of them; these names come after the end of the last that the C library reads. */
static struct __fxcov_unit *before_units[1] __attribute((used, section(".CRT$XTZ_fxcovA")));
static struct __fxcov_unit *after_units[1] __attribute((used, section(".CRT$XTZ_fxcovZ")));
static unit_entry *volatile units_begin = before_units, *volatile units_end = after_units;
#else
extern unit_entry __start_fxcov_units[] HIDDEN __attribute((weak));
extern unit_entry __stop_fxcov_units[] HIDDEN __attribute((weak));
#define units_begin __start_fxcov_units
#define units_end __stop_fxcov_units
#endif

/* Linkers may pad the section with zeros. */
#define FOR_EACH_UNIT(entry)                                                                       \
    for (unit_entry * (entry) = units_begin; (uintptr_t)(entry) < (uintptr_t)units_end; (entry)++) \
        if (*(entry))

static struct {
    uint64_t id;
    size_t unit_count;
    size_t counter_bytes; /* of all units together */
    size_t maps_end;      /* the file offset of the first chunk */
} build HOT;

static uint64_t little_endian(const unsigned char *bytes, size_t size)
{
    uint64_t number = 0;
    while (size--)
        number = number << 8 | bytes[size];
    return number;
}

#define MAP_FIELD(unit, field)                                                                     \
    little_endian(((const struct fxcov_map_header *)(unit)->map)->field,                           \
                  sizeof((const struct fxcov_map_header *)(unit)->map)->field)

static size_t map_bytes(const struct __fxcov_unit *unit)
{
    return (size_t)MAP_FIELD(unit, size);
}

static size_t counter_bytes(const struct __fxcov_unit *unit)
{
    return (size_t)MAP_FIELD(unit, counter_count) * sizeof(uint64_t);
}

/* `alignment` is a power of two. */
static size_t round_up(size_t size, size_t alignment)
{
    return (size + alignment - 1) & ~(alignment - 1);
}

/* Fills in `build` and gives each unit its place in a slab. */
static void survey_units(void)
{
    if (build.maps_end)
        return;
    build.maps_end = sizeof(struct fxcov_header);
    FOR_EACH_UNIT (entry) {
        (*entry)->offset = build.counter_bytes + FXCOV_READY;
        build.id = hash_with(build.id, MAP_FIELD(*entry, id));
        build.unit_count++;
        build.counter_bytes += counter_bytes(*entry);
        build.maps_end += round_up(map_bytes(*entry), FXCOV_ALIGNMENT);
    }
}

/* The header of a file that holds this build's maps and no chunk. */
static void fill_header(struct fxcov_header *header)
{
    for (int i = 0; i < FXCOV_MAGIC_SIZE; i++)
        ((volatile char *)header->magic)[i] = FXCOV_MAGIC[i];
    header->byte_order = FXCOV_BYTE_ORDER;
    header->version = FXCOV_VERSION;
    header->build_id = build.id;
    header->unit_count = build.unit_count;
    header->first_slab = 0;
    header->end = build.maps_end;
}

static size_t place_in_slab(const struct __fxcov_unit *unit)
{
    return sizeof(struct fxcov_slab) + (unit->offset & ~FXCOV_READY);
}

/* A unit's counters in a slab, or its spare ones when there is no slab. */
static uint64_t *counters_in(struct fxcov_slab *slab, const struct __fxcov_unit *unit)
{
    return (uint64_t *)(void *)(slab ? (char *)slab + place_in_slab(unit) : unit->spare);
}
