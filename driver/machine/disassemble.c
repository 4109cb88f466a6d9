#include "driver/machine/disassemble.h"

#include "analyze/facts/place.h"
#include "support/os/disk.h"
#include "support/os/places.h"
#include "support/os/process.h"
#include "support/os/temporary.h"

enum { DISASSEMBLY_SECONDS = 1800, LONGEST_REFUSAL = 300 };

/* A disassembler knows the targets of its own release, and not always those of another. */
static const char *find_disassembler(Arena *arena, const char *ptxas)
{
    const char *name = ptxas ? without_folders(ptxas) : NULL;
    const char *beside =
        name != ptxas
            ? find_program(arena, arena_format(arena, "%.*snvdisasm", (int)(name - ptxas), ptxas))
            : NULL;
    return beside ? beside : "nvdisasm";
}

static bool tell_refusal(Arena *arena, const char *name, const Outcome *outcome, Error *error)
{
    const char *log = text_string(&outcome->errors),
               *line = arena_copy(arena, log, strcspn(log, "\r\n"));
    if (outcome->ending == ENDING_NOT_STARTED)
        return fail(
            error,
            "%s: its machine code is read through nvdisasm, which cannot be run: %s. Install the "
            "CUDA "
            "toolkit or conda-forge's cuda-nvdisasm, or give what `cuobjdump -sass` prints.",
            name, outcome->reason);
    return fail(error, "%s: nvdisasm could not read it (%s): %s%s", name, outcome->reason,
                cut_to(arena, line, LONGEST_REFUSAL),
                strstr(line, "SM") ? ". Each release reads only the targets that it can build for; "
                                     "CUDA 12 is the last for sm_50 to sm_72."
                                   : "");
}

static bool disassemble(Arena *arena, const char *name, Bytes cubin, const char *ptxas, Bytes *text,
                        Error *error)
{
    TemporaryFolder folder;
    if (!temporary_open(&folder, arena))
        return cannot_use_temporary(error);
    const char *path = temporary_file(&folder, "code.cubin");
    bool is_read =
        write_whole_file(path, cubin.start, bytes_size(cubin)) || cannot_use_temporary(error);
    if (is_read) {
        /* Only the encodings tell one NaN from another. */
        const char *words[] = {find_disassembler(arena, ptxas), "-g", "-hex", path, NULL};
        Outcome outcome =
            run_program(arena, &(Launch){.arguments = words, .seconds = DISASSEMBLY_SECONDS});
        text->start = text_string(&outcome.output);
        text->end = text->start + outcome.output.length;
        is_read = outcome.ending == ENDING_SUCCESS || tell_refusal(arena, name, &outcome, error);
    }
    temporary_close(&folder);
    return is_read;
}

bool read_sass(const InputModule *code, const char *ptxas, SassListing *listing, Error *error)
{
    Arena scratch = {0};
    Source source;
    *listing = (SassListing){0};
    bool is_read = input_unpack(code, &scratch, &source, error);
    if (is_read) {
        Bytes text = {source.bytes, source.bytes + code->size};
        is_read =
            (!code->is_cubin || disassemble(&scratch, code->name, text, ptxas, &text, error)) &&
            parse_sass(code->is_cubin
                           ? arena_format(&scratch, "nvdisasm's listing of %s", code->name)
                           : code->name,
                       text, listing, error);
    }
    arena_free(&scratch);
    return is_read && (code->is_cubin || listing->functions.count ||
                       fail(error, "%s: this listing holds no instruction", code->name));
}
