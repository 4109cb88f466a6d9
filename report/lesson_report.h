/* The reports of `ptxdiff explain`. */
#ifndef REPORT_LESSON_REPORT_H
#define REPORT_LESSON_REPORT_H

#include "analyze/lessons/lesson.h"
#include "report/output.h"

/* For text, Markdown and HTML it writes parts of a page, which a larger page may embed. */
void write_lesson(Output *out, const Lesson *lesson);
void write_topics(Output *out, const Lessons *lessons);

#endif
