import java.io.*;
import java.lang.reflect.*;
import java.nio.file.*;
import java.util.*;

/**
 * One JVM for case after case. mod.rs describes what it is asked and what it answers.
 *
 * <p>Each case has a class loader of its own, so static fields start afresh, and a thread group of
 * its own, which must empty before the case is over. Its standard streams are files. The loader
 * points the program at this class for System.exit and FileDescriptor.in, out and err.
 */
public final class TetrobenchWorker extends ThreadGroup {
    /** With more output than this, the run is left to a fresh process. */
    private static final long MOST_OUTPUT = 1 << 16;
    private static final int POLL_MILLIS = 5;
    /** How often threads that would have died with the process are waited for. */
    private static final int MOST_POLLS_AFTER_END = 100;

    public static FileDescriptor in, out, err;
    private static volatile TetrobenchWorker current;

    private final File stdout, stderr;
    private volatile boolean hasMainFailed, needsFresh;
    /** Set when a process would have ended. What is printed later does not count. */
    private volatile String answer;

    /** Unwinds a thread that has called System.exit. */
    private static final class Exit extends Error {}

    public static void main(String[] arguments) throws Exception {
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, "UTF-8"));
        PrintStream answers = System.out;
        answers.println("ready");
        for (String request; (request = requests.readLine()) != null; ) {
            String[] words = request.split("\t");
            List<String> classPath = Arrays.asList(words).subList(1, words.length);
            current = new TetrobenchWorker(arguments[0]);
            answers.println(current.run(arguments[0], words[0], new TetrobenchLoader(classPath)));
        }
        Runtime.getRuntime().halt(0);
    }

    public static void exit(int code) {
        current.end(code);
        throw new Exit();
    }

    private TetrobenchWorker(String input) {
        super("main");
        stdout = new File(input.concat(".out"));
        stderr = new File(input.concat(".err"));
    }

    private String run(String input, String mainClass, TetrobenchLoader loader) throws Exception {
        // New files, because emptying a file makes some file systems flush it to disk.
        stdout.delete();
        stderr.delete();
        try (FileInputStream inFile = new FileInputStream(input);
                FileOutputStream outFile = new FileOutputStream(stdout);
                FileOutputStream errFile = new FileOutputStream(stderr)) {
            in = inFile.getFD();
            out = outFile.getFD();
            err = errFile.getFD();
            System.setIn(new BufferedInputStream(inFile));
            System.setOut(new PrintStream(new BufferedOutputStream(outFile), true));
            System.setErr(new PrintStream(new BufferedOutputStream(errFile), true));

            Thread thread = mainThread(mainOf(mainClass, loader));
            thread.setContextClassLoader(loader);
            thread.start();
            if (!waitForThreads() || loader.hasRefused) return "never";
            return needsFresh ? "fresh" : answer;
        } catch (ReflectiveOperationException | LinkageError error) {
            return "never";
        }
    }

    /** Only the classic form. Whether another will do is for the real launcher to say. */
    private static Method mainOf(String name, ClassLoader loader) throws ReflectiveOperationException {
        Method main = loader.loadClass(name).getMethod("main", String[].class);
        if (!Modifier.isStatic(main.getModifiers()) || main.getReturnType() != void.class) {
            throw new NoSuchMethodException();
        }
        // The launcher initialises the class that it is given, and a call would not.
        if (!main.getDeclaringClass().getName().equals(name)) throw new NoSuchMethodException();
        main.setAccessible(true);
        return main;
    }

    private Thread mainThread(final Method main) {
        return new Thread(this, "main") {
            @Override
            public void run() {
                try {
                    main.invoke(null, (Object) new String[0]);
                } catch (Throwable error) {
                    hasMainFailed = true;
                    boolean isWrapped = error instanceof InvocationTargetException;
                    uncaughtException(this, isWrapped ? error.getCause() : error);
                }
            }
        };
    }

    @Override
    public void uncaughtException(Thread thread, Throwable error) {
        if (answer != null) return;
        // The heap also holds what earlier cases have left.
        needsFresh |= error instanceof OutOfMemoryError;
        System.err.append("Exception in thread \"").append(thread.getName()).append("\" ");
        error.printStackTrace();
    }

    /** Returns whether all of the program's threads have ended, with no flood of output. */
    private boolean waitForThreads() throws InterruptedException {
        for (int pollsAfterEnd = 0; pollsAfterEnd < MOST_POLLS_AFTER_END; ) {
            Thread[] threads = new Thread[activeCount() + 8];
            int count = enumerate(threads);
            Thread awaited = null;
            for (int at = 0; at < count; at++) {
                if (!threads[at].isDaemon()) awaited = threads[at];
            }
            if (awaited == null) end(hasMainFailed ? 1 : 0);
            if (isFlooded()) return false;
            if (count == 0) return true;
            if (answer != null) pollsAfterEnd++;
            (awaited == null ? threads[0] : awaited).join(POLL_MILLIS);
        }
        return false;
    }

    private boolean isFlooded() {
        return stdout.length() > MOST_OUTPUT || stderr.length() > MOST_OUTPUT;
    }

    private synchronized void end(int code) {
        if (answer != null) return;
        StringBuilder line = new StringBuilder("exit ");
        line.append(File.separatorChar == '/' ? code & 0xff : code);
        try {
            if (isFlooded()) throw new IOException();
            for (File output : new File[] {stdout, stderr}) {
                line.append(' ');
                for (byte value : Files.readAllBytes(output.toPath())) {
                    line.append(Character.forDigit(value >> 4 & 15, 16));
                    line.append(Character.forDigit(value & 15, 16));
                }
            }
        } catch (IOException error) {
            needsFresh = true;
        }
        answer = line.toString();
    }
}
