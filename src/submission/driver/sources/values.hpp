// Converts between the grader's values and the types that a C++ function declares. It follows the
// student's source, so it includes nothing: any container with push_back is a list.
#ifndef GRADER_VALUES_HPP
#define GRADER_VALUES_HPP
#ifndef GRADER_LINT
#pragma GCC system_header
#endif

#include "values.h"

namespace grader_driver {

struct IntShape {};
struct FloatShape {};
struct BoolShape {};
struct TextShape {};
template <class ItemShape> struct ListShape {};

template <class Declared> struct Plain { typedef Declared type; };
template <class Declared> struct Plain<const Declared> : Plain<Declared> {};
template <class Declared> struct Plain<Declared &> : Plain<Declared> {};
template <class Declared> struct Plain<Declared &&> : Plain<Declared> {};

template <long Position, class Declared, class... Others> struct Nth : Nth<Position - 1, Others...> {};
template <class Declared, class... Others> struct Nth<0, Declared, Others...> { typedef Declared type; };

template <long Position, class Returned, class... Declared>
typename Nth<Position, Declared...>::type &&parameter_of(Returned (*)(Declared...));

template <class Declared> void read_value(IntShape, Declared &target)
{
    static_assert(GRADER_IS_INTEGER(Declared()), "");
    long long given = grader_read_integer();
    target = static_cast<Declared>(given);
    if (static_cast<long long>(target) != given || (target > Declared()) != (given > 0)) {
        grader_too_narrow();
    }
}

template <class Declared> void read_value(BoolShape, Declared &target) { read_value(IntShape(), target); }

template <class Declared> void read_value(FloatShape, Declared &target)
{
    static_assert(GRADER_IS_FLOAT(Declared()), "");
    target = static_cast<Declared>(grader_read_float());
}

template <class Declared> void read_value(TextShape, Declared &target)
{
    static_assert(sizeof target[0] == 1, "");
    target = grader_read_text();
}

template <class ItemShape, class Declared> void read_value(ListShape<ItemShape>, Declared &target)
{
    for (long long items_left = grader_read_integer(); items_left > 0; items_left--) {
        typename Declared::value_type next_item{};
        read_value(ItemShape(), next_item);
        target.push_back(static_cast<typename Declared::value_type &&>(next_item));
    }
}

template <class Declared> void write_value(IntShape, const Declared &returned)
{
    static_assert(GRADER_IS_INTEGER(Declared()), "");
    grader_write_integer(static_cast<long long>(returned), !(returned > Declared()));
}

template <class Declared> void write_value(BoolShape, const Declared &returned)
{
    static_assert(GRADER_IS_INTEGER(Declared()), "");
    grader_write(returned ? "True" : "False");
}

template <class Declared> void write_value(FloatShape, const Declared &returned)
{
    static_assert(GRADER_IS_FLOAT(Declared()), "");
    grader_write_float(static_cast<double>(returned), sizeof returned);
}

inline void write_value(TextShape, const char *returned) { grader_write_text(returned, -1); }
inline void write_value(TextShape, char *returned) { grader_write_text(returned, -1); }

template <class Declared> void write_value(TextShape, const Declared &returned)
{
    grader_write_text(returned.data(), returned.end() - returned.begin());
}

template <class ItemShape, class Declared> void write_value(ListShape<ItemShape>, const Declared &returned)
{
    grader_write("[");
    for (const typename Declared::value_type &next_item : returned) {
        write_value(ItemShape(), next_item);
        grader_write(",");
    }
    grader_write("]");
}

} // namespace grader_driver

#endif
