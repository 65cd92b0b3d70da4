/* Works out the options in force, one source of settings after another. */
#include "driver/options.h"

#include "common/config.h"
#include "common/error.h"
#include "common/patterns.h"
#include "driver/words.h"

#include <string.h>

/* What one source says. Within it options add up; what it leaves unset comes from those below. */
typedef struct {
    FxSwitch coverage;
    FxSwitch mcdc;
    FxSwitch reproducible;
    bool plain;
    bool has_checks;
    FxChecks checks;
} Layer;

static bool read_checks(Layer *layer, const char *list, GError **error)
{
    layer->has_checks = true;
    if (!fx_matches_any(list, FX_LIST("off", "none")))
        return fx_checks_parse(list, &layer->checks, error);
    layer->checks = 0;
    return true;
}

static bool read_option(Layer *layer, const char *word, GError **error)
{
    if (g_str_has_prefix(word, "--sanitize="))
        return read_checks(layer, strchr(word, '=') + 1, error);
    if (strcmp(word, "-reproducible") == 0) {
        layer->reproducible = FX_SWITCH_ON;
    } else if (strcmp(word, "-no-reproducible") == 0) {
        layer->reproducible = FX_SWITCH_OFF;
    } else if (strcmp(word, "-no-coverage") == 0) {
        layer->coverage = layer->mcdc = FX_SWITCH_OFF;
    } else if (strcmp(word, "-coverage") == 0) {
        layer->coverage = MAX(layer->coverage, FX_SWITCH_ON);
    } else if (strcmp(word, "-coverage-atomic") == 0) {
        layer->coverage = FX_SWITCH_ATOMIC;
    } else if (strcmp(word, "-coverage-mcdc") == 0) {
        layer->mcdc = FX_SWITCH_ON;
    } else if (strcmp(word, "-coverage-plain") == 0) {
        layer->plain = true;
    } else {
        return fx_fail(error, "'%s' is not an option of fxcc; 'fxcc --help' lists them", word);
    }
    return true;
}

static void apply(FxOptions *options, const Layer *layer)
{
    if (layer->coverage != FX_SWITCH_UNSET) {
        options->coverage = layer->coverage != FX_SWITCH_OFF;
        options->atomic = layer->coverage == FX_SWITCH_ATOMIC;
    }
    if (layer->mcdc != FX_SWITCH_UNSET)
        options->mcdc = layer->mcdc == FX_SWITCH_ON;
    options->plain |= layer->plain;
    options->coverage |= layer->mcdc == FX_SWITCH_ON || layer->plain;
    if (layer->reproducible != FX_SWITCH_UNSET)
        options->reproducible = layer->reproducible == FX_SWITCH_ON;
    if (layer->has_checks)
        options->checks = layer->checks;
}

static bool apply_file(FxOptions *options, const char *folder, GError **error)
{
    g_autoptr(FxConfig) config = fx_config_find(folder, error);
    if (!config)
        return false;
    Layer layer = {.coverage = config->coverage,
                   .mcdc = config->coverage == FX_SWITCH_OFF ? FX_SWITCH_OFF : config->mcdc,
                   .reproducible = config->reproducible,
                   .has_checks = true,
                   .checks = config->checks};
    apply(options, &layer);
    return true;
}

static bool apply_environment(FxOptions *options, GError **error)
{
    const char *flags = g_getenv("FXCC_FLAGS");
    g_auto(GStrv) words = g_strsplit_set(flags ? flags : "", " \t\r\n", -1);
    Layer layer = {};
    for (guint i = 0; words[i]; i++) {
        if (words[i][0] != '\0' && !read_option(&layer, words[i], error)) {
            g_prefix_error(error, "FXCC_FLAGS: ");
            return false;
        }
    }
    apply(options, &layer);
    return true;
}

static bool apply_command_line(FxOptions *options, const FxArguments *arguments, GError **error)
{
    Layer layer = {};
    FX_EACH_ARGUMENT (argument, arguments)
        if (argument->role == FX_ROLE_OURS && !read_option(&layer, argument->word, error))
            return false;
    apply(options, &layer);
    return true;
}

bool fx_options_resolve(FxOptions *options, const FxArguments *arguments, const char *folder,
                        GError **error)
{
    *options = (FxOptions){};
    return apply_file(options, folder, error) && apply_environment(options, error) &&
           apply_command_line(options, arguments, error);
}

bool fx_options_instrument(const FxOptions *options)
{
    return options->coverage || options->checks != 0;
}

bool fx_options_any(const FxOptions *options)
{
    return fx_options_instrument(options) || options->reproducible;
}
