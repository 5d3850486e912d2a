package judge.driver;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Array;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedList;
import java.util.List;

/** Reads arguments in the encoding of language/wire. The judge has checked that each fits its type. */
final class WireReader {
    private static final byte[] BUFFER = new byte[1 << 16];

    private final InputStream input;
    private final Nodes nodes;
    private int used;
    private int filled;

    WireReader(InputStream input, Nodes nodes) {
        this.input = input;
        this.nodes = nodes;
    }

    /** Gives its length. */
    int beginList() throws IOException {
        take(1);
        return (int) take(4);
    }

    Object read(Type type) throws IOException, ReflectiveOperationException {
        return read(type, (char) take(1));
    }

    Object[] readArguments(Type[] types) throws IOException, ReflectiveOperationException {
        Object[] values = new Object[beginList()];
        for (int i = 0; i < values.length; i++) {
            values[i] = read(types[i]);
        }
        return values;
    }

    /** A number of this many bytes. */
    private long take(int length) throws IOException {
        long value = 0;
        for (int i = 0; i < length; i++) {
            if (used == filled) {
                filled = input.read(BUFFER);
                used = 0;
                if (filled <= 0) {
                    throw new EOFException();
                }
            }
            value |= (BUFFER[used++] & 0xffL) << 8 * i;
        }
        return value;
    }

    private Object read(Type type, char tag) throws IOException, ReflectiveOperationException {
        Class<?> raw = raw(type);
        switch (tag) {
            case 'n':
                return null;
            case 'g':
                return node(raw);
            case 't':
            case 'f':
                return tag == 't';
            case 'i':
                return integer(raw, take(8));
            case 'b':
                return new BigInteger(text('s'));
            case 'd':
                double real = Double.longBitsToDouble(take(8));
                return raw == float.class || raw == Float.class ? (Object) (float) real : (Object) real;
            case 's':
            case 'u':
                return raw == String.class ? text(tag) : (Object) text(tag).charAt(0);
            default:
                return raw.isArray() ? array(type, tag) : list((ParameterizedType) type, tag);
        }
    }

    private Object node(Class<?> type) throws IOException, ReflectiveOperationException {
        int layout = (int) take(1);
        int[] values = (int[]) read(int[].class);
        int[] links = (int[]) read(int[].class);
        int[] passed = (int[]) read(int[].class);
        return nodes.build(type, layout, values, links, passed[0]);
    }

    private static Object integer(Class<?> type, long value) {
        if (type == int.class || type == Integer.class) return (int) value;
        if (type == short.class || type == Short.class) return (short) value;
        if (type == byte.class || type == Byte.class) return (byte) value;
        if (type == BigInteger.class) return BigInteger.valueOf(value);
        return value;
    }

    private String text(char tag) throws IOException {
        int length = (int) take(4);
        if (tag == 'u') {
            char[] units = new char[length];
            for (int i = 0; i < length; i++) {
                units[i] = (char) take(2);
            }
            return new String(units);
        }
        byte[] bytes = new byte[length];
        for (int i = 0; i < length; i++) {
            bytes[i] = (byte) take(1);
        }
        return new String(bytes, UTF_8);
    }

    private Object item(Type type, char listTag) throws IOException, ReflectiveOperationException {
        return read(type, listTag == 'I' ? 'i' : (char) take(1));
    }

    private Object array(Type type, char tag) throws IOException, ReflectiveOperationException {
        Class<?> component = raw(type).getComponentType();
        Type item = type instanceof GenericArrayType ? ((GenericArrayType) type).getGenericComponentType() : component;
        int length = (int) take(4);
        Object array = Array.newInstance(component, length);
        for (int i = 0; i < length; i++) {
            // The usual arrays are filled without boxing, which would leave garbage.
            if (tag == 'I' && component == int.class) {
                ((int[]) array)[i] = (int) take(8);
            } else if (tag == 'I' && component == long.class) {
                ((long[]) array)[i] = take(8);
            } else {
                Array.set(array, i, item(item, tag));
            }
        }
        return array;
    }

    private Object list(ParameterizedType type, char tag) throws IOException, ReflectiveOperationException {
        int length = (int) take(4);
        List<Object> items = raw(type).isAssignableFrom(ArrayList.class) ? new ArrayList<>(length) : new LinkedList<>();
        Type item = type.getActualTypeArguments()[0];
        if (item instanceof WildcardType) {
            item = ((WildcardType) item).getUpperBounds()[0];
        }
        for (int i = 0; i < length; i++) {
            items.add(item(item, tag));
        }
        return items;
    }

    private static Class<?> raw(Type type) {
        if (type instanceof ParameterizedType) {
            return raw(((ParameterizedType) type).getRawType());
        }
        if (type instanceof GenericArrayType) {
            return Array.newInstance(raw(((GenericArrayType) type).getGenericComponentType()), 0).getClass();
        }
        return (Class<?>) type;
    }
}
