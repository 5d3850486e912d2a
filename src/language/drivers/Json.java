package judge.driver;

import java.lang.reflect.Array;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedList;
import java.util.List;

/** Reads the judge's compact JSON into declared types, and writes results. */
final class Json {
    /** The method cannot be called with the case's arguments. */
    static final class Unfit extends RuntimeException {
        private static final long serialVersionUID = 1;

        Unfit(String message) {
            super(message);
        }
    }

    private final String text;
    private int at;
    private int argument;

    Json(String text) {
        this.text = text;
    }

    static int countArguments(String text) {
        int commas = 0;
        int depth = 0;
        boolean quoted = false;
        for (int i = 0; i < text.length(); i++) {
            char letter = text.charAt(i);
            if (letter == '\\') {
                i++;
            } else if (letter == '"') {
                quoted = !quoted;
            } else if (!quoted) {
                depth += letter == '[' || letter == '{' ? 1 : letter == ']' || letter == '}' ? -1 : 0;
                commas += letter == ',' && depth == 1 ? 1 : 0;
            }
        }
        return text.startsWith("[]") ? 0 : commas + 1;
    }

    Object[] readArguments(Type[] types) {
        Object[] values = new Object[types.length];
        for (argument = 0; argument < types.length; argument++) {
            at++;
            values[argument] = read(types[argument]);
        }
        return values;
    }

    private static Class<?> raw(Type type) {
        if (type instanceof ParameterizedType) {
            return raw(((ParameterizedType) type).getRawType());
        }
        if (type instanceof GenericArrayType) {
            return Array.newInstance(raw(((GenericArrayType) type).getGenericComponentType()), 0).getClass();
        }
        return type instanceof Class ? (Class<?>) type : Object.class;
    }

    private Object read(Type type) {
        Class<?> raw = raw(type);
        if (raw.isArray()) {
            boolean generic = type instanceof GenericArrayType;
            List<Object> items = readList(type, generic ? ((GenericArrayType) type).getGenericComponentType() : raw.getComponentType());
            Object array = Array.newInstance(raw.getComponentType(), items.size());
            for (int i = 0; i < items.size(); i++) {
                Array.set(array, i, items.get(i));
            }
            return array;
        }
        if (type instanceof ParameterizedType && (raw.isAssignableFrom(ArrayList.class) || raw.isAssignableFrom(LinkedList.class))) {
            List<Object> items = readList(type, ((ParameterizedType) type).getActualTypeArguments()[0]);
            return raw.isInstance(items) ? items : new LinkedList<>(items);
        }
        if (raw == String.class) {
            return readString(type);
        }
        if (raw == char.class || raw == Character.class) {
            String letters = readString(type);
            if (letters.length() != 1) {
                throw new Unfit("takes a char, but the case has a string of another length");
            }
            return letters.charAt(0);
        }
        try {
            String token = token();
            Object value = scalar(raw, token);
            at += token.length();
            return value;
        } catch (NumberFormatException wrongKind) {
            throw mismatch(type);
        }
    }

    private Object scalar(Class<?> type, String token) {
        if (type == int.class || type == Integer.class) return Integer.valueOf(token);
        if (type == long.class || type == Long.class) return Long.valueOf(token);
        if (type == double.class || type == Double.class) return Double.valueOf(token);
        if (type == float.class || type == Float.class) return Float.valueOf(token);
        if (type == short.class || type == Short.class) return Short.valueOf(token);
        if (type == byte.class || type == Byte.class) return Byte.valueOf(token);
        if (type == BigInteger.class) return new BigInteger(token);
        if (type != boolean.class && type != Boolean.class) throw unsupported(type);
        if (token.equals("true") || token.equals("false")) return Boolean.valueOf(token);
        throw mismatch(type);
    }

    private String token() {
        int end = at;
        while (text.charAt(end) != ',' && text.charAt(end) != ']') {
            end++;
        }
        return text.substring(at, end);
    }

    private List<Object> readList(Type type, Type item) {
        expect('[', type);
        List<Object> items = new ArrayList<>();
        while (text.charAt(at) != ']') {
            at += items.isEmpty() ? 0 : 1;
            items.add(read(item));
        }
        at++;
        return items;
    }

    private String readString(Type type) {
        expect('"', type);
        StringBuilder letters = new StringBuilder();
        for (char letter; (letter = text.charAt(at++)) != '"'; letters.append(letter)) {
            if (letter == '\\' && text.charAt(at) == 'u') {
                letter = (char) Integer.parseInt(text.substring(at + 1, at + 5), 16);
                at += 5;
            } else if (letter == '\\') {
                letter = "\b\f\n\r\t\"\\/".charAt("bfnrt\"\\/".indexOf(text.charAt(at++)));
            }
        }
        return letters.toString();
    }

    private void expect(char opening, Type type) {
        if (text.charAt(at) != opening) {
            throw mismatch(type);
        }
        at++;
    }

    private Unfit mismatch(Type type) {
        return new Unfit(String.format("takes %s in argument %d, but the case has %.40s", raw(type).getSimpleName(), argument + 1, token()));
    }

    private static Unfit unsupported(Class<?> type) {
        return new Unfit("has an unsupported type in its signature: " + type.getSimpleName());
    }

    static StringBuilder write(Object value, StringBuilder out) {
        if (value == null || value instanceof Number || value instanceof Boolean) {
            return out.append(value);
        }
        if (value instanceof CharSequence || value instanceof Character) {
            out.append('"');
            for (char letter : value.toString().toCharArray()) {
                if (letter < ' ') {
                    out.append(String.format("\\u%04x", (int) letter));
                } else {
                    out.append(letter == '"' || letter == '\\' ? "\\" : "").append(letter);
                }
            }
            return out.append('"');
        }
        int start = out.append('[').length();
        if (value.getClass().isArray()) {
            for (int i = 0; i < Array.getLength(value); i++) {
                write(Array.get(value, i), out.append(i > 0 ? "," : ""));
            }
        } else if (value instanceof Iterable) {
            for (Object item : (Iterable<?>) value) {
                write(item, out.append(out.length() > start ? "," : ""));
            }
        } else {
            throw unsupported(value.getClass());
        }
        return out.append(']');
    }
}
