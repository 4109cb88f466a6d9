#include "report/words/draft.h"

enum { MOST_SENTENCES = 3 };

bool draft_add(SummaryDraft *draft, Newsworthiness worth, const char *sentence)
{
    if (sentence)
        ARRAY_PUSH(draft->arena, &draft->lines, (DraftLine){sentence, worth});
    return sentence;
}

static uint32_t count_ahead(const SummaryDraft *draft, const DraftLine *line)
{
    uint32_t count = 0;
    FOR_EACH (const DraftLine, other, &draft->lines)
        count += other->worth < line->worth || (other->worth == line->worth && other < line);
    return count;
}

Summary finish_draft(const SummaryDraft *draft)
{
    Strings chosen = {0}, notes = {0};
    FOR_EACH (const DraftLine, line, &draft->lines) {
        if (count_ahead(draft, line) < MOST_SENTENCES)
            ARRAY_PUSH(draft->arena, &chosen, line->text);
        else if (line->worth != NEWS_REPEAT)
            ARRAY_PUSH(draft->arena, &notes, line->text);
    }
    return (Summary){join_with(draft->arena, &chosen, " "), notes};
}
