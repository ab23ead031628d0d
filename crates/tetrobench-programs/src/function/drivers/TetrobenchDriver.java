package tetrobench;

import java.io.*;
import java.lang.invoke.*;
import java.lang.management.ManagementFactory;
import java.lang.reflect.*;
import java.nio.*;
import java.nio.file.*;
import java.util.*;
import java.util.stream.*;

/**
 * Calls the user's solve and times it; protocol.rs describes the messages. It is in a package of its
 * own, where the user's classes hide none of the library's.
 */
public final class TetrobenchDriver {
    private static final DataInputStream REQUESTS = new DataInputStream(new BufferedInputStream(System.in));
    private static final PrintStream REPLIES = System.out;
    private static final Path SCHEDSTAT = Paths.get("/proc/thread-self/schedstat");
    private static final List<Class<?>> GRID = Arrays.asList(new Class<?>[] {int[][].class});
    private static final List<Class<?>> GRID_FIRST = Arrays.asList(int[][].class, int.class, int.class);
    private static final List<Class<?>> GRID_LAST = Arrays.asList(int.class, int.class, int[][].class);

    private TetrobenchDriver() {}

    public static void main(String[] arguments) throws Throwable {
        Thread.currentThread().setUncaughtExceptionHandler(TetrobenchDriver::showError);
        System.setIn(new ByteArrayInputStream(new byte[0]));
        System.setOut(new PrintStream(new OutputStream() {
            @Override
            public void write(int ignored) {}
        }));
        List<Method> found = candidates();
        MethodHandle solve = found.size() == 1 ? handleOf(found.get(0)) : null;
        StringBuilder greeting = new StringBuilder(solve == null ? "unbound" : "ready " + threadId());
        for (Method method : found) {
            if (found.size() > 1) greeting.append(' ').append(method.getDeclaringClass().getName()).append(".solve");
        }
        REPLIES.write((greeting.toString().replace('$', '.') + "\n").getBytes("UTF-8"));
        for (String line; solve != null && !(line = readLine()).isEmpty(); ) {
            String[] words = line.split(" ");
            int[] request = new int[words.length];
            for (int at = 0; at < words.length; at++) request[at] = Integer.parseInt(words[at]);
            File grids = new File(arguments[0], words[0] + ".grids");
            try (RandomAccessFile file = request[0] == 0 ? null : new RandomAccessFile(grids, "r")) {
                REPLIES.println(serve(solve, request, file));
            }
        }
        // Threads that the function has left running must not keep the process alive.
        REPLIES.flush();
        Runtime.getRuntime().halt(0);
    }

    /** Prints the user's frames alone. */
    private static void showError(Thread thread, Throwable error) {
        Set<Throwable> seen = new HashSet<>();
        for (Throwable cause = error; cause != null && seen.add(cause); cause = cause.getCause()) {
            cause.setStackTrace(Arrays.stream(cause.getStackTrace())
                    .filter(frame -> !frame.getClassName().equals(TetrobenchDriver.class.getName()))
                    .toArray(StackTraceElement[]::new));
        }
        thread.getThreadGroup().uncaughtException(thread, error);
    }

    /** The public class's solve if it has one, and else that of every class. */
    private static List<Method> candidates() throws IOException, ReflectiveOperationException {
        Object[] files;
        try (Stream<Path> all = Files.walk(Paths.get(""))) {
            files = all.sorted().toArray();
        }
        List<Method> everywhere = new ArrayList<>();
        for (Object file : files) {
            String path = file.toString();
            if (!path.endsWith(".class") || path.startsWith(".")) continue;
            String name = path.substring(0, path.lastIndexOf('.')).replace(File.separatorChar, '.');
            Class<?> owner = ClassLoader.getSystemClassLoader().loadClass(name);
            List<Method> own = new ArrayList<>();
            for (Method method : owner.getDeclaredMethods()) {
                Class<?> result = method.getReturnType();
                List<Class<?>> parameters = Arrays.asList(method.getParameterTypes());
                if (!method.getName().equals("solve") || (result != int.class && result != long.class)) continue;
                if (parameters.equals(GRID_FIRST) || parameters.equals(GRID_LAST)) own.add(method);
                // Beside solve(grid), a solve(grid, row, col) is its helper.
                if (parameters.equals(GRID)) {
                    own = Collections.singletonList(method);
                    break;
                }
            }
            boolean isPublicClass = Modifier.isPublic(owner.getModifiers()) && owner.getEnclosingClass() == null;
            if (isPublicClass && !own.isEmpty()) return own;
            everywhere.addAll(own);
        }
        return everywhere;
    }

    /** It takes a grid and its sides. A method that is not static gets a new object for each call. */
    private static MethodHandle handleOf(Method method) throws ReflectiveOperationException {
        Class<?> owner = Class.forName(method.getDeclaringClass().getName());
        method.setAccessible(true);
        MethodHandle solve = MethodHandles.lookup().unreflect(method);
        if (!Modifier.isStatic(method.getModifiers())) {
            Constructor<?> constructor = owner.getDeclaredConstructor();
            constructor.setAccessible(true);
            solve = MethodHandles.foldArguments(solve, MethodHandles.lookup().unreflectConstructor(constructor));
        }
        List<Class<?>> parameters = solve.type().parameterList();
        int[] order = parameters.equals(GRID) ? new int[] {0}
                : parameters.equals(GRID_FIRST) ? new int[] {0, 1, 2} : new int[] {1, 2, 0};
        solve = solve.asType(solve.type().changeReturnType(long.class));
        return MethodHandles.permuteArguments(solve, MethodType.methodType(long.class, GRID_FIRST), order);
    }

    private static String serve(MethodHandle solve, int[] request, RandomAccessFile file) throws Throwable {
        int rows = request[1], cols = request[2], records = request[3], first = request[4];
        int calls = request[5], chunk = request[6];
        ByteBuffer record = ByteBuffer.allocate(4 + 2 * rows * cols).order(ByteOrder.LITTLE_ENDIAN);
        int[][][] grids = new int[Math.min(chunk, calls)][][];
        int[] expected = new int[grids.length];
        // The CPU clocks are slow to load, and a single call has no use for them.
        boolean isTurn = file != null;
        long thread = isTurn ? threadCpu() : 0, process = isTurn ? processCpu() : 0, children = childrenCpu();
        long timed = 0, onWall = 0, running = 0, answer = 0;
        int right = 0;
        for (int slot = 0, count = 0; right < calls && slot == count; right += slot) {
            count = Math.min(chunk, calls - right);
            for (slot = 0; slot < count; slot++) {
                if (file != null) file.seek((long) ((first + right + slot) % records) * record.capacity());
                (file == null ? REQUESTS : file).readFully(record.array());
                expected[slot] = record.getInt(0);
                grids[slot] = gridIn(record, rows, cols);
            }
            long outer = System.nanoTime(), waited = waitedForCore(), cpu = isTurn ? threadCpu() : 0;
            long start = System.nanoTime();
            for (slot = 0; slot < count; slot++) {
                answer = (long) solve.invokeExact(grids[slot], rows, cols);
                if (answer != expected[slot]) break;
            }
            long wall = System.nanoTime() - start;
            onWall += wall;
            running += isTurn ? Math.min(wall, threadCpu() - cpu) : 0;
            // The wait was read outside the clock, so it is taken from a span that holds the reads.
            waited = waitedForCore() - waited;
            timed += Math.min(wall, System.nanoTime() - outer - waited);
        }
        StringBuilder reply = new StringBuilder().append(right).append(waitedForCore() < 0 ? " wall" : " cpu");
        long[] numbers = {
            Math.max(timed, running), 0, onWall, running,
            isTurn ? threadCpu() - thread : 0, isTurn ? processCpu() - process : 0, childrenCpu() - children, answer,
        };
        for (long number : numbers) reply.append(' ').append(number);
        return reply.toString();
    }

    private static int[][] gridIn(ByteBuffer record, int rows, int cols) {
        int[][] grid = new int[rows][cols];
        for (int row = 0; row < rows; row++) {
            for (int col = 0; col < cols; col++) grid[row][col] = record.getChar(4 + 2 * (row * cols + col));
        }
        return grid;
    }

    private static long threadCpu() {
        return ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
    }

    private static long processCpu() {
        Object system = ManagementFactory.getOperatingSystemMXBean();
        return ((com.sun.management.OperatingSystemMXBean) system).getProcessCpuTime();
    }

    /** Of the processes that it has waited for, which Linux counts in hundredths of a second. */
    private static long childrenCpu() throws IOException {
        if (!SCHEDSTAT.toFile().exists()) return 0;
        String stat = new String(Files.readAllBytes(Paths.get("/proc/self/stat")), "UTF-8");
        String[] fields = stat.substring(stat.lastIndexOf(')') + 2).split(" ");
        return (Long.parseLong(fields[13]) + Long.parseLong(fields[14])) * 10_000_000;
    }

    private static String threadId() throws IOException {
        return SCHEDSTAT.toFile().exists() ? SCHEDSTAT.getParent().toRealPath().getFileName().toString() : "0";
    }

    /** -1 where the system does not tell. */
    private static long waitedForCore() throws IOException {
        if (!SCHEDSTAT.toFile().exists()) return -1;
        String[] numbers = new String(Files.readAllBytes(SCHEDSTAT), "UTF-8").trim().split(" ");
        return numbers[2].equals("0") ? -1 : Long.parseLong(numbers[1]);
    }

    private static String readLine() throws IOException {
        StringBuilder line = new StringBuilder();
        for (int next; (next = REQUESTS.read()) > '\n'; ) line.append((char) next);
        return line.toString();
    }
}
