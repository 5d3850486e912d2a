package judge.driver;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.TimeZone;

/**
 * The driver of Java functions: Driver CLASSES CLASS METHOD. Each case gets a new class loader.
 * The protocol is in runner/protocol.rs.
 */
public final class Driver {
    private final Map<String, byte[]> classes = new HashMap<>();
    private final String owner;
    private final String name;
    private final Properties properties = (Properties) System.getProperties().clone();
    private final Locale locale = Locale.getDefault();
    private final OutputStream prints = new BufferedOutputStream(new FileOutputStream(FileDescriptor.err)) {
        @Override
        public void close() throws IOException {
            flush();
        }
    };
    private Loader warmLoader;
    private Statics warmStatics;
    private long elapsed;

    private Driver(String[] arguments) throws IOException {
        readClasses(new File(arguments[0]), "");
        owner = arguments[1];
        name = arguments[2];
    }

    public static void main(String[] arguments) throws IOException {
        new Driver(arguments).serve();
    }

    private void readClasses(File folder, String prefix) throws IOException {
        for (File file : folder.listFiles()) {
            String path = prefix.concat(file.getName());
            if (file.isDirectory()) {
                readClasses(file, path.concat("."));
            } else {
                classes.put(path.substring(0, path.lastIndexOf('.')), Files.readAllBytes(file.toPath()));
            }
        }
    }

    private final class Loader extends ClassLoader {
        Loader() {
            super(getPlatformClassLoader());
        }

        /** Looks here first: a miss in the parent costs an exception. */
        @Override
        protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            byte[] bytes = classes.get(name);
            if (bytes == null) {
                return super.loadClass(name, resolve);
            }
            Class<?> loaded = findLoadedClass(name);
            return loaded != null ? loaded : defineClass(name, bytes, 0, bytes.length);
        }
    }

    private void serve() throws IOException {
        Runtime.getRuntime().addShutdownHook(new Thread() {
            @Override
            public void run() {
                System.out.flush();
            }
        });
        try (InputStream requests = new FileInputStream("/dev/fd/3");
                OutputStream replies = new FileOutputStream("/dev/fd/4");
                OutputStream answer = new FileOutputStream("/dev/fd/5");
                InputStream input = new FileInputStream(FileDescriptor.in)) {
            replies.write("ready\n".getBytes(UTF_8));
            for (byte[] request = new byte[64]; requests.read(request) > 0; ) {
                String json = new String(input.readAllBytes(), UTF_8);
                replies.write(runCase(json, request[0] == 'w', answer).getBytes(UTF_8));
            }
        }
    }

    /** Returns the replies. */
    private String runCase(String json, boolean warm, OutputStream answer) throws IOException {
        PrintStream out = resetRuntime();
        String replies;
        try {
            Object result = warm ? callWarm(json) : call(new Loader(), json);
            answer.write(Json.write(result, new StringBuilder()).append('\n').toString().getBytes(UTF_8));
            replies = "called " + elapsed + "\ndone 0 0 0\n";
        } catch (Json.Unfit problem) {
            replies = "unfit " + problem.getMessage() + "\ndone 0 0 0\n";
        } catch (Throwable thrown) {
            Throwable cause = thrown instanceof InvocationTargetException ? thrown.getCause() : thrown;
            withoutDriverFrames(cause).printStackTrace(out);
            replies = (cause instanceof Error ? "spent\n" : "") + "done 256 0 0\n";
        }
        prints.flush();
        return Thread.activeCount() > 1 ? "spent\n" + replies : replies;
    }

    /** Puts back the JDK's own global state, which a new class loader does not renew. */
    private PrintStream resetRuntime() {
        PrintStream out = new PrintStream(prints, false, UTF_8);
        System.setOut(out);
        System.setErr(out);
        System.setIn(new ByteArrayInputStream(new byte[0]));
        System.setProperties((Properties) properties.clone());
        Locale.setDefault(locale);
        TimeZone.setDefault(null);
        Thread.interrupted();
        return out;
    }

    /**
     * Repeats the call until the JIT has had time. Compiled code dies with its class loader, so the
     * loader is kept and the static fields are put back, where that can be done.
     */
    private Object callWarm(String json) throws ReflectiveOperationException {
        long until = System.nanoTime() + (warmLoader == null ? 300_000_000 : 2_000_000);
        if (warmLoader == null) {
            warmLoader = new Loader();
            warmStatics = new Statics(warmLoader, classes.keySet());
        }
        while (true) {
            Object result = call(warmStatics.restore() ? warmLoader : new Loader(), json);
            if (System.nanoTime() > until) {
                return result;
            }
        }
    }

    private Object call(Loader loader, String json) throws ReflectiveOperationException {
        Class<?> type = Class.forName(owner, true, loader);
        Method method = find(type, Json.countArguments(json));
        Object[] arguments = new Json(json).readArguments(method.getGenericParameterTypes());
        Object object = Modifier.isStatic(method.getModifiers()) ? null : instantiate(type);
        method.setAccessible(true);
        long queued = warmLoader == null ? 0 : timeQueued();
        long started = System.nanoTime();
        Object result = method.invoke(object, arguments);
        elapsed = System.nanoTime() - started;
        long waited = warmLoader == null ? 0 : timeQueued() - queued;
        elapsed -= 0 < waited && waited < elapsed ? waited : 0;
        // A method that returns nothing answers by changing its first argument.
        return method.getReturnType() == void.class && arguments.length > 0 ? arguments[0] : result;
    }

    /** The nanoseconds that this thread has waited for a core, where the system tells. */
    private static long timeQueued() {
        try (InputStream file = new FileInputStream("/proc/thread-self/schedstat")) {
            byte[] text = new byte[100];
            return Long.parseLong(new String(text, 0, file.read(text), UTF_8).split(" ")[1]);
        } catch (IOException unavailable) {
            return 0;
        }
    }

    private Method find(Class<?> type, int count) {
        Method best = null;
        int declared = 0;
        for (Method method : type.getDeclaredMethods()) {
            if (method.getName().equals(name) && !method.isBridge()) {
                declared = method.getParameterCount();
                if (declared == count && (best == null || Modifier.isPublic(method.getModifiers()))) {
                    best = method;
                }
            }
        }
        if (best == null) {
            throw new Json.Unfit("takes " + declared + " argument(s), but the case has " + count);
        }
        return best;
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
        throw new Json.Unfit("is in a class that has no constructor without parameters");
    }

    private Throwable withoutDriverFrames(Throwable thrown) {
        List<StackTraceElement> frames = new ArrayList<>(Arrays.asList(thrown.getStackTrace()));
        while (!frames.isEmpty() && !classes.containsKey(frames.get(frames.size() - 1).getClassName())) {
            frames.remove(frames.size() - 1);
        }
        thrown.setStackTrace(frames.toArray(new StackTraceElement[0]));
        if (thrown.getCause() != null) {
            withoutDriverFrames(thrown.getCause());
        }
        return thrown;
    }
}
