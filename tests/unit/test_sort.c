/* The order of a sort, among equal items too. */
#include "support/hash.h"
#include "tests/unit/suite.h"

typedef struct {
    uint32_t key, place;
} KeyedItem;

static const uint32_t COUNTS[] = {0, 1, 2, 3, 7, 256, 257, 258, 10001};

static int by_key(const void *left, const void *right)
{
    return COMPARE(((const KeyedItem *)left)->key, ((const KeyedItem *)right)->key);
}

static uint32_t key_at(uint32_t place)
{
    return hash_mix(hash_mix(0, 1), place) % 5;
}

START_TEST(equal_items_keep_their_order)
{
    ARRAY(KeyedItem) items = {0}, expected = {0};
    for (uint32_t place = 0; place < COUNTS[_i]; place++)
        ARRAY_PUSH(&test_arena, &items, (KeyedItem){key_at(place), place});
    for (uint32_t key = 0; expected.count < items.count; key++)
        FOR_EACH (const KeyedItem, item, &items)
            if (item->key == key)
                ARRAY_PUSH(&test_arena, &expected, *item);
    ARRAY_SORT(&items, by_key);
    for (uint32_t i = 0; i < items.count; i++)
        ck_assert_mem_eq(&items.items[i], &expected.items[i], sizeof(KeyedItem));
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_TABLE_TEST(tests, equal_items_keep_their_order, COUNTS);
}
