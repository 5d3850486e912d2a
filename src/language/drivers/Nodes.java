package judge.driver;

import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** Linked nodes to and from the tables of language/wire. It keeps the nodes of one call's input. */
final class Nodes {
    /** Each is a class and its link fields. A field that ends in [] is a list. */
    private final List<String[]> layouts = new ArrayList<>();
    private final List<Object> given = new ArrayList<>();
    private final Map<Object, Integer> origins = new IdentityHashMap<>();

    Nodes(String described) {
        for (String layout : described.isEmpty() ? new String[0] : described.split(",")) {
            layouts.add(layout.split(":"));
        }
    }

    Object build(Class<?> type, int layout, int[] values, int[] links, int passed) throws ReflectiveOperationException {
        Constructor<?> constructor = shortestConstructor(type);
        Object[] zeros = Callees.zeros(constructor);
        Field value = field(type, "val");
        int first = given.size();
        for (int each : values) {
            Object node = constructor.newInstance(zeros);
            value.set(node, each);
            given.add(node);
        }
        List<Field> fields = linkFields(type, layout);
        int used = 0;
        for (Object node : given.subList(first, given.size())) {
            for (Field field : fields) {
                int index = links[used++];
                if (hasLinkList(layout)) {
                    List<Object> items = new ArrayList<>(index);
                    while (items.size() < index) {
                        items.add(given.get(links[used++]));
                    }
                    field.set(node, items);
                } else {
                    field.set(node, index < 0 ? null : given.get(index));
                }
            }
        }
        return given.get(passed);
    }

    /** -1 if it is no node. */
    int layoutOf(Object value) {
        for (Class<?> type = value.getClass(); type != null; type = type.getSuperclass()) {
            for (int layout = 0; layout < layouts.size(); layout++) {
                if (layouts.get(layout)[0].equals(type.getSimpleName())) {
                    return layout;
                }
            }
        }
        return -1;
    }

    /** The values, the links and the origins of all that the root leads to. */
    List<List<?>> flatten(int layout, Object root, WireWriter writer) throws IOException, ReflectiveOperationException {
        List<Field> fields = linkFields(root.getClass(), layout);
        Field value = field(root.getClass(), "val");
        writer.countItems(given.size() - origins.size());
        while (origins.size() < given.size()) {
            origins.put(given.get(origins.size()), origins.size());
        }
        List<Object> found = new ArrayList<>();
        Map<Object, Integer> indices = new IdentityHashMap<>();
        indices.put(null, -1);
        indexOf(root, found, indices);
        List<Object> values = new ArrayList<>();
        List<Integer> links = new ArrayList<>();
        List<Integer> from = new ArrayList<>();
        while (values.size() < found.size()) {
            writer.countItems(1);
            Object node = found.get(values.size());
            values.add(value.get(node));
            from.add(origins.getOrDefault(node, -1));
            for (Field field : fields) {
                Object target = field.get(node);
                if (hasLinkList(layout)) {
                    Collection<?> items = target == null ? List.of() : (Collection<?>) target;
                    links.add(items.size());
                    for (Object item : items) {
                        links.add(indexOf(item, found, indices));
                    }
                } else {
                    links.add(indexOf(target, found, indices));
                }
            }
        }
        return List.of(values, links, from);
    }

    private static int indexOf(Object node, List<Object> found, Map<Object, Integer> indices) {
        if (indices.putIfAbsent(node, found.size()) == null) {
            found.add(node);
        }
        return indices.get(node);
    }

    private boolean hasLinkList(int layout) {
        return layouts.get(layout)[1].endsWith("[]");
    }

    private List<Field> linkFields(Class<?> type, int layout) {
        String[] names = layouts.get(layout);
        List<Field> fields = new ArrayList<>();
        for (int i = 1; i < names.length; i++) {
            fields.add(field(type, names[i].replace("[]", "")));
        }
        return fields;
    }

    private static Field field(Class<?> type, String name) {
        for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
            for (Field field : owner.getDeclaredFields()) {
                if (field.getName().equals(name)) {
                    field.setAccessible(true);
                    return field;
                }
            }
        }
        throw new Driver.Unfit("uses a " + type.getSimpleName() + " that has no field " + name);
    }

    private static Constructor<?> shortestConstructor(Class<?> type) {
        Constructor<?> shortest = null;
        for (Constructor<?> constructor : type.getDeclaredConstructors()) {
            if (shortest == null || constructor.getParameterCount() < shortest.getParameterCount()) {
                shortest = constructor;
            }
        }
        shortest.setAccessible(true);
        return shortest;
    }
}
