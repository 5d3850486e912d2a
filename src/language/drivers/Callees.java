package judge.driver;

import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** Finds and calls what the judge describes as NAME:TYPE:TYPE, where a constructor has the name `new`. */
final class Callees {
    private Callees() {}

    /** The description may stop short of parameters that have Kotlin's default values. */
    static Executable find(Class<?> type, String described) {
        List<String> wanted = Arrays.asList(described.split(":"));
        Executable found = null;
        for (Executable callee : members(type, wanted.get(0).equals("new"))) {
            if (fits(callee, wanted) && (found == null || isPreferred(callee, found))) {
                found = callee;
            }
        }
        if (found == null) {
            throw new Driver.Unfit("is not in its class once the file is compiled");
        }
        found.setAccessible(true);
        return found;
    }

    private static boolean fits(Executable callee, List<String> wanted) {
        List<String> own = describe(callee);
        boolean isBridge = callee instanceof Method && ((Method) callee).isBridge();
        if (isBridge || Collections.indexOfSubList(own, wanted) != 0) {
            return false;
        }
        return own.size() == wanted.size() || withDefaults(callee) != null;
    }

    /** As for a caller in Kotlin: an overload that is not private, and then the one with fewer defaults. */
    private static boolean isPreferred(Executable callee, Executable other) {
        boolean isPrivate = Modifier.isPrivate(callee.getModifiers());
        if (isPrivate != Modifier.isPrivate(other.getModifiers())) {
            return !isPrivate;
        }
        return callee.getParameterCount() < other.getParameterCount();
    }

    private static Executable[] members(Class<?> type, boolean areConstructors) {
        return areConstructors ? type.getDeclaredConstructors() : type.getDeclaredMethods();
    }

    /** Calls a method or a constructor. Parameters past the last argument get their default values. */
    static Object invoke(Executable callee, Object object, Object[] arguments) throws ReflectiveOperationException {
        if (arguments.length < callee.getParameterCount()) {
            return invokeWithDefaults(callee, object, arguments);
        }
        if (callee instanceof Method) {
            return ((Method) callee).invoke(object, arguments);
        }
        return ((Constructor<?>) callee).newInstance(arguments);
    }

    private static Object invokeWithDefaults(Executable callee, Object object, Object[] arguments) throws ReflectiveOperationException {
        Executable variant = withDefaults(callee);
        variant.setAccessible(true);
        Object[] values = zeros(variant);
        int first = 0;
        if (needsObject(callee)) {
            values[first++] = object;
        }
        System.arraycopy(arguments, 0, values, first, arguments.length);
        int leftOutMask = -1 << arguments.length;
        values[values.length - 2] = leftOutMask;
        return invoke(variant, null, values);
    }

    /**
     * The variant that Kotlin compiles for a callee with default values, or null. It takes the object,
     * the parameters, a mask with a bit for each that is left out, and one more that is unused.
     */
    private static Executable withDefaults(Executable callee) {
        List<Class<?>> start = new ArrayList<>(Arrays.asList(callee.getParameterTypes()));
        if (needsObject(callee)) {
            start.add(0, callee.getDeclaringClass());
        }
        start.add(int.class);
        boolean isConstructor = callee instanceof Constructor;
        String name = isConstructor ? callee.getName() : callee.getName() + "$default";
        for (Executable other : members(callee.getDeclaringClass(), isConstructor)) {
            List<Class<?>> types = Arrays.asList(other.getParameterTypes());
            boolean hasTypes = types.size() == start.size() + 1 && types.subList(0, start.size()).equals(start);
            if (other.isSynthetic() && other.getName().equals(name) && hasTypes) {
                return other;
            }
        }
        return null;
    }

    /** Null, zero or false for each parameter. */
    static Object[] zeros(Executable callee) {
        Class<?>[] types = callee.getParameterTypes();
        Object[] zeros = new Object[types.length];
        for (int i = 0; i < types.length; i++) {
            zeros[i] = Array.get(Array.newInstance(types[i], 1), 0);
        }
        return zeros;
    }

    private static boolean needsObject(Executable callee) {
        return callee instanceof Method && !Modifier.isStatic(callee.getModifiers());
    }

    private static List<String> describe(Executable callee) {
        List<String> names = new ArrayList<>();
        names.add(callee instanceof Method ? callee.getName() : "new");
        for (Class<?> parameter : callee.getParameterTypes()) {
            names.add(parameter.getSimpleName());
        }
        return names;
    }

    /** A new object for a method to be called on, or null if it is static. */
    static Object objectFor(Method method) throws ReflectiveOperationException {
        return needsObject(method) ? instantiate(method.getDeclaringClass()) : null;
    }

    private static Object instantiate(Class<?> type) throws ReflectiveOperationException {
        for (Constructor<?> constructor : type.getDeclaredConstructors()) {
            constructor.setAccessible(true);
            Class<?>[] parameters = constructor.getParameterTypes();
            if (parameters.length == 0) {
                return constructor.newInstance();
            }
            if (parameters.length == 1 && parameters[0] == type.getEnclosingClass()) {
                return constructor.newInstance(instantiate(parameters[0]));
            }
        }
        throw new Driver.Unfit("is in a class that has no constructor without parameters");
    }
}
