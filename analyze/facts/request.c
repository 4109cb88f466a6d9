#include "analyze/facts/request.h"

#include "support/text.h"

#include "analyze/facts/symbols.h"

bool is_selected(const Module *module, const Function *function, const Request *request)
{
    const Function *definition = &module->functions.items[function->definition];
    if (request->pair[0])
        return definition == request->named[0] || definition == request->named[1];
    return !request->function || name_matches(name_text(module, function->name), request->function);
}

bool is_target_for(const char *target, const char *arch)
{
    const char *wanted = arch + strcspn(arch, "0123456789");
    const char *number = target + strcspn(target, "0123456789");
    return starts_with(number, wanted) && !strspn(number + strlen(wanted), "0123456789");
}

bool names_two_assemblers(const Request *request)
{
    const char *a = request->ptxas[0], *b = request->ptxas[1];
    return a && b ? !equals(a, b) : a || b;
}
