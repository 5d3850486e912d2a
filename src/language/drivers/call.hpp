// Calls a C++ function with arguments read from JSON.
//
// This stands before the user's code, so their macros cannot reach it. It includes no header and
// declares one reserved name, so their globals cannot collide with it.

namespace __judge {

// Defined in serve.cpp, but for __enter, which follows the user's code.
#define __judge_shared __attribute__((externally_visible))
using Size = decltype(sizeof 0);
__judge_shared void __enter();
[[noreturn]] __judge_shared void unfit(const char *problem, const char *detail = "");
__judge_shared void begin_arguments(int count);
__judge_shared void expect_argument(bool expected);
__judge_shared void begin_list();
__judge_shared bool has_item();
__judge_shared bool read_bool();
__judge_shared unsigned long long read_integer(Size bytes, bool is_signed);
__judge_shared double read_real();
__judge_shared const char *read_text(Size &length);
__judge_shared void put(const char *json);
__judge_shared void put_integer(unsigned long long bits, bool is_signed);
__judge_shared void put_real(double value, bool is_float);
__judge_shared void put_text(const char *text, Size length);
__judge_shared void start_clock();
__judge_shared void stop_clock();

template <class...> struct Types {};
template <class T> struct Bare { using Type = T; };
template <class T> struct Bare<const T> : Bare<T> {};
template <class T> struct Bare<T &> : Bare<T> {};
template <class T> struct Bare<T &&> : Bare<T> {};
template <class T> T &any();

template <class A, class B> constexpr bool same = false;
template <class A> constexpr bool same<A, A> = true;
template <class T> constexpr bool is_real = same<T, float> || same<T, double> || same<T, long double>;
template <class T, class = void> constexpr bool is_integer = false;
template <class T> constexpr bool is_integer<T, decltype(void(~any<T>()))> = !__is_class(T) && sizeof(T) <= 8;
template <class T, class = void> constexpr bool is_text = false;
template <class T> constexpr bool is_text<T, decltype(void(any<T>().c_str()))> = true;
template <class T, class = void> constexpr bool is_list = false;
template <class T> constexpr bool is_list<T, decltype(any<T>().pop_back())> = true;
template <class T, class = void> constexpr bool is_pair = false;
template <class T> constexpr bool is_pair<T, decltype(void(any<T>().second))> = true;

template <class T> [[noreturn]] void unsupported() {
    unfit("has an unsupported type in its signature: ", __PRETTY_FUNCTION__);
}

template <class T> T read() {
    if constexpr (same<T, bool>) {
        return read_bool();
    } else if constexpr (same<T, char>) {
        Size length;
        const char *text = read_text(length);
        if (length != 1) unfit("takes a char, but the case has a string of another length");
        return *text;
    } else if constexpr (is_real<T>) {
        return T(read_real());
    } else if constexpr (is_integer<T>) {
        return T(read_integer(sizeof(T), T(-1) < T(1)));
    } else if constexpr (is_text<T>) {
        Size length;
        const char *text = read_text(length);
        return T(text, length);
    } else if constexpr (is_list<T>) {
        T items;
        for (begin_list(); has_item();) items.push_back(read<typename T::value_type>());
        return items;
    } else if constexpr (is_pair<T>) {
        T pair;
        int count = 0;
        for (begin_list(); has_item() && ++count <= 2;) {
            if (count == 1) pair.first = read<decltype(pair.first)>();
            else pair.second = read<decltype(pair.second)>();
        }
        if (count != 2) unfit("takes a pair, but the case has a list of another length");
        return pair;
    } else {
        unsupported<T>();
    }
}

template <class T> void write(const T &value) {
    if constexpr (same<T, bool>) {
        put(value ? "true" : "false");
    } else if constexpr (same<T, char>) {
        put_text(&value, 1);
    } else if constexpr (is_real<T>) {
        put_real(double(value), same<T, float>);
    } else if constexpr (is_integer<T>) {
        put_integer((unsigned long long)value, T(-1) < T(1));
    } else if constexpr (is_text<T>) {
        put_text(value.data(), value.size());
    } else if constexpr (is_list<T>) {
        const char *separator = "";
        put("[");
        for (const auto &item : value) {
            put(separator);
            write<typename T::value_type>(item);
            separator = ",";
        }
        put("]");
    } else if constexpr (is_pair<T>) {
        put("["), write(value.first), put(","), write(value.second), put("]");
    } else {
        unsupported<T>();
    }
}

// A function that returns nothing answers by changing its first argument.
inline void write_first() { put("null"); }
template <class First, class... Rest> void write_first(const First &first, const Rest &...) { write(first); }

template <class Function, class... Held> void gather(Function function, Types<>, Held &&...held) {
    expect_argument(false);
    start_clock();
    if constexpr (same<decltype(function(static_cast<Held &&>(held)...)), void>) {
        function(static_cast<Held &&>(held)...);
        stop_clock();
        write_first(held...);
    } else {
        auto result = function(static_cast<Held &&>(held)...);
        stop_clock();
        write(result);
    }
}

template <class Function, class Next, class... Rest, class... Held>
void gather(Function function, Types<Next, Rest...>, Held &&...held) {
    expect_argument(true);
    auto value = read<typename Bare<Next>::Type>();
    gather(function, Types<Rest...>{}, static_cast<Held &&>(held)..., static_cast<Next &&>(value));
}

// The pointers are volatile so that the optimiser cannot move work out from between the clocks.
template <class R, class... P> void __call(R (*entry)(P...)) {
    R (*volatile opaque)(P...) = entry;
    begin_arguments(sizeof...(P));
    gather([&](P &&...given) { return opaque(static_cast<P &&>(given)...); }, Types<P...>{});
}

template <class Class, class... P, class Method> void call_method(Method entry) {
    volatile Method opaque = entry;
    Class *object = new Class();
    begin_arguments(sizeof...(P));
    gather([&](P &&...given) { return (object->*opaque)(static_cast<P &&>(given)...); }, Types<P...>{});
    delete object;
}

template <class R, class C, class... P> void __call(R (C::*entry)(P...)) { call_method<C, P...>(entry); }
template <class R, class C, class... P> void __call(R (C::*entry)(P...) const) { call_method<C, P...>(entry); }

}  // namespace __judge
