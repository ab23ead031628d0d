import java.io.*;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.util.*;
import java.util.zip.*;

/**
 * Loads a program's classes for one case.
 *
 * <p>A class file's constant pool lists all that the class uses. The loader refuses a class that
 * could change the JVM for later cases, or reach its real standard streams. In the others it
 * points System.exit and FileDescriptor.in, out and err at the worker's members of those names.
 */
final class TetrobenchLoader extends ClassLoader {
    private static final int UTF8 = 1, LONG = 5, DOUBLE = 6, CLASS = 7, STRING = 8;
    private static final int FIELD = 9, METHOD = 10, INTERFACE_METHOD = 11;
    /** The size of each kind of constant, by its tag. That of UTF8 is in the constant itself. */
    private static final int[] SIZES = {0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};
    private static final int POOL_COUNT_AT = 8;

    private static final List<String> HARMLESS_PACKAGES = words(
            "java/io java/lang java/lang/annotation java/lang/invoke java/lang/runtime java/math "
            + "java/nio java/nio/charset java/text java/time java/util java/util/concurrent "
            + "java/util/concurrent/atomic java/util/concurrent/locks java/util/function "
            + "java/util/regex java/util/stream");
    private static final List<String> HARMLESS_CLASSES = words("java/awt/Point java/lang/reflect/Array");
    private static final List<String> HARMFUL_CLASSES = words(
            "java/lang/ClassLoader java/lang/Module java/lang/ProcessBuilder java/lang/ProcessHandle "
            + "java/lang/Runtime java/lang/StackWalker java/lang/ThreadGroup java/lang/IO "
            + "java/lang/invoke/MethodHandles java/lang/invoke/MethodHandles$Lookup "
            + "java/util/concurrent/CompletableFuture java/util/concurrent/ForkJoinPool");
    private static final List<String> HARMFUL_METHODS = words(
            "getAllStackTraces ofVirtual parallel parallelStream setDefault "
            + "setDefaultUncaughtExceptionHandler startVirtualThread");
    private static final List<String> HARMLESS_IN_SYSTEM = words(
            "arraycopy currentTimeMillis err exit gc getProperty getenv identityHashCode in "
            + "lineSeparator nanoTime out setErr setIn setOut");

    /** Classes from jars, which do not change, ready to be defined. */
    private static final Map<List<String>, byte[]> FROM_JARS = new HashMap<>();
    private static final Map<String, ZipFile> JARS = new HashMap<>();

    volatile boolean hasRefused;
    private final List<String> classPath;

    TetrobenchLoader(List<String> classPath) {
        super(ClassLoader.getSystemClassLoader());
        this.classPath = classPath;
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        String file = name.replace('.', '/').concat(".class");
        try {
            for (String entry : classPath) {
                byte[] bytes = new File(entry).isFile() ? fromJar(entry, file) : fromFolder(entry, file);
                if (bytes != null) return defineClass(name, bytes, 0, bytes.length);
            }
        } catch (IOException | RuntimeException refusal) {
            hasRefused = true;
        }
        throw new ClassNotFoundException(name);
    }

    private static byte[] fromFolder(String folder, String name) throws IOException {
        File file = new File(folder, name);
        return file.isFile() ? adapt(Files.readAllBytes(file.toPath())) : null;
    }

    private static byte[] fromJar(String jar, String name) throws IOException {
        List<String> key = Arrays.asList(jar, name);
        if (!FROM_JARS.containsKey(key)) {
            if (!JARS.containsKey(jar)) JARS.put(jar, new ZipFile(jar));
            ZipEntry entry = JARS.get(jar).getEntry(name);
            if (entry == null) return null;
            byte[] bytes = new byte[(int) entry.getSize()];
            try (DataInputStream stream = new DataInputStream(JARS.get(jar).getInputStream(entry))) {
                stream.readFully(bytes);
            }
            FROM_JARS.put(key, adapt(bytes));
        }
        return FROM_JARS.get(key);
    }

    /** Checks and redirects a class file's references. It changes `bytes` on the way. */
    private static byte[] adapt(byte[] bytes) throws IOException {
        ByteBuffer file = ByteBuffer.wrap(bytes);
        int count = file.getChar(POOL_COUNT_AT), end = POOL_COUNT_AT + 2;
        // Where each constant's data starts, just after its tag.
        int[] starts = new int[count];
        for (int index = 1; index < count; index++) {
            int tag = bytes[end];
            starts[index] = ++end;
            end += tag == UTF8 ? 2 + file.getChar(end) : SIZES[tag];
            if (tag == LONG || tag == DOUBLE) index++;
        }

        // Two constants are added: the worker's name, and its class.
        int workerName = count, workerClass = count + 1;
        for (int start : starts) {
            int tag = start == 0 ? 0 : bytes[start - 1];
            if (tag == STRING) {
                String text = textAt(bytes, starts[file.getChar(start)]);
                if (text.contains("/dev") || text.contains("/proc")) throw new IOException(text);
            } else if (tag == FIELD || tag == METHOD || tag == INTERFACE_METHOD) {
                String owner = textAt(bytes, starts[file.getChar(starts[file.getChar(start)])]);
                String member = textAt(bytes, starts[file.getChar(starts[file.getChar(start + 2)])]);
                if (!isHarmless(owner, member)) throw new IOException(member);
                if (owner.equals("java/lang/System") && member.equals("exit")
                        || owner.equals("java/io/FileDescriptor") && tag == FIELD) {
                    file.putChar(start, (char) workerClass);
                }
            }
        }
        file.putChar(POOL_COUNT_AT, (char) (count + 2));

        ByteArrayOutputStream adapted = new ByteArrayOutputStream();
        DataOutputStream output = new DataOutputStream(adapted);
        output.write(bytes, 0, end);
        output.write(UTF8);
        output.writeUTF(TetrobenchWorker.class.getName());
        output.write(CLASS);
        output.writeChar(workerName);
        output.write(bytes, end, bytes.length - end);
        return adapted.toByteArray();
    }

    private static boolean isHarmless(String owner, String member) {
        if (owner.equals("java/lang/System")) return HARMLESS_IN_SYSTEM.contains(member);
        if (HARMFUL_METHODS.contains(member) || HARMFUL_CLASSES.contains(owner)) return false;
        boolean isOfTheJdk = owner.startsWith("java/") || owner.startsWith("javax/")
                || owner.startsWith("jdk/") || owner.startsWith("sun/") || owner.startsWith("com/sun/");
        return !isOfTheJdk || HARMLESS_CLASSES.contains(owner)
                || HARMLESS_PACKAGES.contains(owner.substring(0, owner.lastIndexOf('/')));
    }

    private static String textAt(byte[] bytes, int start) throws IOException {
        return new DataInputStream(new ByteArrayInputStream(bytes, start, bytes.length - start)).readUTF();
    }

    private static List<String> words(String text) {
        return Arrays.asList(text.split(" "));
    }
}
