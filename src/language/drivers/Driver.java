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
import java.lang.reflect.Executable;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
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
 * The driver of Java and Kotlin functions: Driver CLASSES CLASS ANSWERS LAYOUTS CALLEE...
 * Each case gets a new class loader. The protocol is in runner/protocol.rs.
 */
public final class Driver {
    /** The method cannot be called. */
    static final class Unfit extends RuntimeException {
        private static final long serialVersionUID = 1;

        Unfit(String message) {
            super(message);
        }
    }

    /** A writer, and the values that it has yet to write. */
    private static final class Answers {
        final WireWriter writer;
        final List<Object> values = new ArrayList<>();

        Answers(WireWriter writer) {
            this.writer = writer;
        }

        WireWriter written() throws IOException, ReflectiveOperationException {
            for (Object value : values) {
                writer.write(value);
            }
            return writer;
        }
    }

    private static final int LARGE_INPUT = 16 << 10;

    private final InputStream requests = new FileInputStream("/dev/fd/3");
    private final OutputStream replies = new FileOutputStream("/dev/fd/4");
    private final OutputStream answers = new FileOutputStream("/dev/fd/5");
    private final InputStream input = new FileInputStream(FileDescriptor.in);
    private final Map<String, byte[]> classes = new HashMap<>();
    private final String owner;
    private final String answerPositions;
    private final String layouts;
    private final List<String> callees;
    private final Properties properties = (Properties) System.getProperties().clone();
    private final Locale locale = Locale.getDefault();
    private final OutputStream prints = new BufferedOutputStream(new FileOutputStream(FileDescriptor.err)) {
        @Override
        public void close() throws IOException {
            flush();
        }
    };
    private Loader keptLoader;
    private Statics keptStatics;
    /** The first letter of the request. */
    private char verb;
    private long elapsed;

    private Driver(String[] arguments) throws IOException {
        readClasses(new File(arguments[0]), "");
        owner = arguments[1];
        answerPositions = arguments[2];
        layouts = arguments[3];
        callees = Arrays.asList(arguments).subList(4, arguments.length);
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
            // Kotlin's library is on the class path.
            super(getSystemClassLoader());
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
        reply("ready\n");
        for (byte[] request = new byte[64]; requests.read(request) > 0; ) {
            verb = (char) request[0];
            reply(runCase());
        }
    }

    private void reply(String lines) throws IOException {
        replies.write(lines.getBytes(UTF_8));
    }

    /** Tells the judge whether the work that follows is the solution's, and waits for it. */
    void setBilled(boolean billed) throws IOException {
        reply(billed ? "billed\n" : "unbilled\n");
        requests.read();
    }

    /** Returns the replies. */
    private String runCase() throws IOException {
        PrintStream out = resetRuntime();
        String lines;
        try {
            lines = (verb == 'b' ? callBatch() : callOnce()) + "done 0 0 0\n";
        } catch (Unfit problem) {
            lines = "unfit " + problem.getMessage() + "\ndone 0 0 0\n";
        } catch (Throwable thrown) {
            Throwable cause = thrown instanceof InvocationTargetException ? thrown.getCause() : thrown;
            withoutDriverFrames(cause).printStackTrace(out);
            lines = (cause instanceof Error ? "spent\n" : "") + "done 256 0 0\n";
        }
        prints.flush();
        return Thread.activeCount() > 1 ? "spent\n" + lines : lines;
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

    private String callOnce() throws IOException, ReflectiveOperationException {
        Answers unwritten = verb == 'w' ? callWarm() : call(new Loader(), input, input.available() > LARGE_INPUT);
        long generating = unwritten.written().finish();
        return "called " + (elapsed + generating) + "\n";
    }

    private String callBatch() throws IOException, ReflectiveOperationException {
        ByteBuffer frames = ByteBuffer.wrap(input.readAllBytes()).order(ByteOrder.LITTLE_ENDIAN);
        for (int left = frames.getInt(); left > 0; left--) {
            byte[] arguments = new byte[frames.getInt()];
            frames.get(arguments);
            call(renewedLoader(), new ByteArrayInputStream(arguments), false).written().finishInBatch(elapsed);
        }
        return "";
    }

    /** Compiled code dies with its class loader, so one is kept and its static fields are put back, where that can be done. */
    private Loader renewedLoader() throws ReflectiveOperationException {
        if (keptLoader == null) {
            keptLoader = new Loader();
            keptStatics = new Statics(keptLoader, classes.keySet());
        }
        return keptStatics.restore() ? keptLoader : new Loader();
    }

    /** Repeats the call until the JIT has had time. */
    private Answers callWarm() throws IOException, ReflectiveOperationException {
        byte[] arguments = input.readAllBytes();
        long until = System.nanoTime() + (keptLoader == null ? 300_000_000 : 2_000_000);
        while (true) {
            Answers unwritten = call(renewedLoader(), new ByteArrayInputStream(arguments), false);
            if (System.nanoTime() > until) {
                return unwritten;
            }
        }
    }

    private Answers call(Loader loader, InputStream encoded, boolean isLarge) throws IOException, ReflectiveOperationException {
        Class<?> type = Class.forName(owner, true, loader);
        List<Executable> found = new ArrayList<>();
        for (String callee : callees) {
            found.add(Callees.find(type, callee));
        }
        Nodes nodes = new Nodes(layouts);
        WireReader reader = new WireReader(encoded, nodes);
        if (answerPositions.equals("calls")) {
            return makeCalls(found, reader, nodes, isLarge);
        }
        Method method = (Method) found.get(0);
        Object[] arguments = readArguments(reader, method, isLarge);
        Object object = Callees.objectFor(method);
        Method decoder = answerPositions.startsWith("decoded") ? (Method) found.get(1) : null;
        boolean isShared = object != null && answerPositions.equals("decoded");
        Object decoding = decoder == null || isShared ? object : Callees.objectFor(decoder);
        long queued = verb == 'w' ? timeQueued() : 0;
        long started = System.nanoTime();
        Object result = Callees.invoke(method, object, arguments);
        if (decoder != null) {
            result = Callees.invoke(decoder, decoding, new Object[] {result});
        }
        elapsed = System.nanoTime() - started;
        long waited = verb == 'w' ? timeQueued() - queued : 0;
        elapsed -= 0 < waited && waited < elapsed ? waited : 0;
        Answers unwritten = new Answers(new WireWriter(answers, verb == 'b' ? null : this, nodes));
        if (decoder == null && answerPositions.equals("0") && answersInPlace(method)) {
            result = arguments[0];
        }
        for (String text : (decoder == null ? answerPositions : "0").split(",")) {
            int position = Integer.parseInt(text);
            unwritten.values.add(position == 0 ? result : arguments[position - 1]);
        }
        return unwritten;
    }

    private Object[] readArguments(WireReader reader, Executable callee, boolean isLarge) throws IOException, ReflectiveOperationException {
        if (isLarge) {
            setBilled(false);
        }
        Object[] arguments = reader.readArguments(callee.getGenericParameterTypes());
        if (isLarge) {
            setBilled(true);
        }
        return arguments;
    }

    /** Kotlin's source need not say that a function returns nothing. */
    private static boolean answersInPlace(Method method) {
        if (method.getReturnType() != void.class || method.getParameterCount() == 0) {
            return false;
        }
        Class<?> first = method.getParameterTypes()[0];
        return first.isArray() || !(first.isPrimitive() || first.getName().startsWith("java.lang."));
    }

    /** Each result is written at once, since a later call may change it. */
    private Answers makeCalls(List<Executable> found, WireReader reader, Nodes nodes, boolean isLarge) throws IOException, ReflectiveOperationException {
        reader.beginList();
        boolean isTraced = (Boolean) reader.read(boolean.class);
        int count = reader.beginList();
        WireWriter writer = new WireWriter(answers, null, nodes);
        writer.header('l', count);
        Object object = null;
        elapsed = 0;
        for (int i = 0; i < count; i++) {
            reader.beginList();
            Executable callee = found.get((Integer) reader.read(int.class));
            reader.read(boolean.class);
            Object[] arguments = readArguments(reader, callee, isLarge && i == 0);
            if (isTraced) {
                answers.write('c');
            }
            long started = System.nanoTime();
            Object result = Callees.invoke(callee, object, arguments);
            elapsed += System.nanoTime() - started;
            if (i == 0) {
                object = result;
                result = null;
            }
            writer.write(result);
        }
        return new Answers(writer);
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
