package judge.driver;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** All that a solution's static fields reach just after loading, with the steps that put it back. */
final class Statics {
    private interface Step {
        void run() throws ReflectiveOperationException;
    }

    private final ClassLoader loader;
    private final List<Step> steps = new ArrayList<>();
    private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    private boolean complete = true;

    Statics(ClassLoader loader, Set<String> classes) {
        this.loader = loader;
        try {
            for (String name : classes) {
                rememberFields(Class.forName(name, true, loader), null);
            }
        } catch (ReflectiveOperationException | RuntimeException | LinkageError unreachable) {
            complete = false;
        }
    }

    /** False if the fields hold something that cannot be put back. */
    boolean restore() throws ReflectiveOperationException {
        if (complete) {
            for (Step step : steps) {
                step.run();
            }
        }
        return complete;
    }

    private void rememberFields(Class<?> type, Object object) throws ReflectiveOperationException {
        for (Field field : type.getDeclaredFields()) {
            if (Modifier.isStatic(field.getModifiers()) == (object == null)) {
                field.setAccessible(true);
                Object value = field.get(object);
                if (!Modifier.isFinal(field.getModifiers())) {
                    steps.add(() -> field.set(object, value));
                }
                remember(value);
            }
        }
    }

    @SuppressWarnings("unchecked")
    private void remember(Object value) throws ReflectiveOperationException {
        boolean constant = value instanceof String || value instanceof Boolean || value instanceof Character
                || value instanceof Number && !value.getClass().getName().contains("atomic");
        if (value == null || constant || !seen.add(value)) {
            return;
        }
        Class<?> type = value.getClass();
        List<Object> parts = new ArrayList<>();
        if (type.isArray()) {
            int length = Array.getLength(value);
            Object copy = Array.newInstance(type.getComponentType(), length);
            System.arraycopy(value, 0, copy, 0, length);
            steps.add(() -> System.arraycopy(copy, 0, value, 0, length));
            if (value instanceof Object[]) {
                Collections.addAll(parts, (Object[]) value);
            }
        } else if (value instanceof Map) {
            Map<Object, Object> map = (Map<Object, Object>) value;
            Map<Object, Object> copy = new LinkedHashMap<>(map);
            parts.addAll(copy.values());
            steps.add(() -> {
                if (!copy.equals(map)) {
                    map.clear();
                    map.putAll(copy);
                }
            });
        } else if (value instanceof Collection) {
            Collection<Object> items = (Collection<Object>) value;
            parts.addAll(items);
            steps.add(() -> {
                if (!parts.equals(new ArrayList<>(items))) {
                    items.clear();
                    items.addAll(parts);
                }
            });
        } else {
            for (; type.getClassLoader() == loader; type = type.getSuperclass()) {
                rememberFields(type, value);
            }
            complete &= type == Object.class || type == Enum.class || type.getName().equals("java.lang.Record");
        }
        for (Object part : parts) {
            remember(part);
        }
    }
}
