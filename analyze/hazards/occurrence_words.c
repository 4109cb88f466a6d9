#include "analyze/hazards/occurrence_words.h"

#include "analyze/facts/place.h"
#include "analyze/facts/titles.h"
#include "analyze/hazards/new_parameters.h"
#include "support/hash.h"
#include "support/map.h"
#include "support/text.h"

enum { MOST_KINDS_TOLD = 3 };

#define TRIFLING_SHARE 0.02 /* of what the function costs */

/* Occurrences that are alike, such as the copies in an unrolled loop. */
typedef struct {
    const Occurrence *first;
    /* Beyond those of their like on the other side: */
    uint32_t count;
    double weight;
} OccurrenceGroup;

typedef ARRAY(OccurrenceGroup) OccurrenceGroups;

static uint64_t kind_key(const Workload *workload, const Occurrence *occurrence)
{
    if (occurrence->statement == NONE)
        return 0;
    const Form *form =
        form_of(workload->module, statement_at(workload->module, occurrence->statement));
    uint64_t key = hash_mix(form->opcode, loop_depth(workload->graph, occurrence->statement));
    return hash_mix(key, (uint64_t)occurrence->cost);
}

static int compare_kinds(const void *left, const void *right)
{
    const OccurrenceGroup *a = left, *b = right;
    return a->weight != b->weight ? COMPARE(b->weight, a->weight)
                                  : COMPARE(a->first->statement, b->first->statement);
}

/* What the other side has least of comes first. */
static OccurrenceGroups sort_into_kinds(const HazardSearch *search, const HazardSearch *other)
{
    OccurrenceGroups kinds = {ARENA_NEW(search->arena, OccurrenceGroup, search->occurrences.count),
                              0, search->occurrences.count};
    Map index_of = {0};
    FOR_EACH (const Occurrence, occurrence, &search->occurrences) {
        uint32_t at =
            *map_at(search->arena, &index_of, kind_key(search->own, occurrence), kinds.count);
        if (at == kinds.count)
            kinds.items[kinds.count++].first = occurrence;
        kinds.items[at].count++;
        kinds.items[at].weight += occurrence->weight;
    }
    for (uint32_t i = 0; other && kinds.count && i < other->occurrences.count; i++) {
        uint32_t at = map_get(&index_of, kind_key(other->own, &other->occurrences.items[i]));
        if (at == NONE)
            continue;
        kinds.items[at].weight -= other->occurrences.items[i].weight;
        kinds.items[at].count -= kinds.items[at].count > 1;
    }
    ARRAY_SORT(&kinds, compare_kinds);
    return kinds;
}

static const char *whereabouts(const Workload *workload, uint32_t statement)
{
    uint32_t depth = statement == NONE ? 0 : loop_depth(workload->graph, statement);
    if (depth == 1 && workload->graph->loops.count == 1)
        return "in the loop of";
    return depth > 1 ? "in an inner loop of" : depth ? "in a loop of" : "in";
}

static const LanePicture *keep_picture(Arena *arena, const LanePicture *picture)
{
    return picture->request.active
               ? memcpy(ARENA_NEW(arena, LanePicture, 1), picture, sizeof *picture)
               : NULL;
}

/* If another compiler makes no more of them, it has only laid the loops out in another way. */
static bool can_be_heavy(const HazardSearch *search, const HazardSearch *other)
{
    return other && !search->does_other_work &&
           !(search->compilers_differ && search->occurrences.count <= other->occurrences.count);
}

static HazardEvidence tell_kind(Arena *arena, HazardId hazard, const HazardSearch *search,
                                const HazardSearch *other, const OccurrenceGroup *kind)
{
    const Hazard *rule = hazard_rule(hazard);
    const Module *module = search->own->module;
    uint32_t statement = kind->first->statement;
    Remark remark = rule->describe
                        ? rule->describe(search, other, kind->first)
                        : (Remark){.text = contrast_occurrences(search, other, rule->noun)};
    const char *parameter = deciding_parameter(search, statement);
    HazardEvidence evidence = {
        .function = arena_string(
            arena, function_title(search->arena, module, search->own->graph->function)),
        .is_heavy = can_be_heavy(search, other) && !parameter && !remark.is_a_trade,
        .is_trifle = remark.is_a_trade,
        .is_a_trade = remark.is_a_trade,
        .is_lone = !other,
        .wording = remark.wording ? remark.wording : hazard_wording(hazard),
        .assumed_width = remark.assumed_width,
        .own_lanes = keep_picture(arena, &remark.own_lanes),
        .other_lanes = keep_picture(arena, &remark.other_lanes)};
    Text text = {.arena = arena};
    text_format(&text, "%s %s, %s",
                whereabouts(search->own, rule->flags & TELLS_EACH_OCCURRENCE ? statement : NONE),
                evidence.function, remark.text);
    if (statement != NONE) {
        const char *side = search->is_profile ? NULL : equals(search->other_name, "A") ? "B" : "A";
        evidence.line = statement_at(module, statement)->line;
        text_format(&text, " (%s", place_of(search->arena, search->own->analysis, side, statement));
        evidence.cites_source = search->own->analysis->source.is_known;
        if (!(rule->flags & (TELLS_EACH_OCCURRENCE | IS_PART_OF_COST)) &&
            loop_depth(search->own->graph, statement) && !(other && other->occurrences.count))
            text_add(&text, ", in a loop");
        if (rule->flags & TELLS_EACH_OCCURRENCE && kind->count > 1)
            text_format(&text, ", and %u more like it", kind->count - 1);
        text_add(&text, ")");
    }
    if (parameter)
        text_format(&text, "; the cost depends on the new parameter %s", parameter);
    evidence.text = text_string(&text);
    evidence.citation.line =
        statement_at(module,
                     statement == NONE ? search->own->graph->function->statements.first : statement)
            ->line;
    return evidence;
}

/* What nearly any new kernel does: its author chose doubles, and must divide to find an index. */
static bool is_ordinary_work(HazardId hazard, const HazardSearch *search, const Occurrence *first)
{
    return hazard == HAZARD_DOUBLE_PRECISION || hazard == HAZARD_PRECISE_DIVISION ||
           (hazard_rule(hazard)->flags & IS_PER_OPERATION &&
            !loop_depth(search->own->graph, first->statement));
}

HazardEvidenceList tell_occurrences(Arena *arena, HazardId hazard, const HazardSearch *search,
                                    const HazardSearch *other, double gained)
{
    OccurrenceGroups kinds = sort_into_kinds(search, other);
    uint32_t most = hazard_rule(hazard)->flags & TELLS_EACH_OCCURRENCE ? MOST_KINDS_TOLD : 1;
    HazardEvidenceList list = {0};
    double told = 0;
    FOR_EACH (const OccurrenceGroup, kind, &kinds) {
        if (list.count == most || (list.count && kind->weight <= 0))
            break;
        ARRAY_PUSH(arena, &list, tell_kind(arena, hazard, search, other, kind));
        told += ARRAY_LAST(&list)->weight = MAX(kind->weight, 1);
        ARRAY_LAST(&list)->is_trifle |= gained < TRIFLING_SHARE * bulk_of(search->own) ||
                                        (!other && is_ordinary_work(hazard, search, kind->first));
    }
    FOR_EACH (HazardEvidence, evidence, &list)
        evidence->weight *= gained / told;
    return list;
}
