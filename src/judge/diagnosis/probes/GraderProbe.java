import java.io.BufferedInputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Method;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Starts a Java program that ran out of time, or is started by one whose methods are called.
 * spinning.rs describes what it prints.
 */
public final class GraderProbe {
    private static final int DELAY_MS = 1234;
    private static final String MAIN = "Main";
    private static final int SAMPLES = 16;
    private static final int FRAMES_SHOWN = 5;
    private static final AtomicInteger ENDS_MET = new AtomicInteger();
    private static boolean isStarted;

    private GraderProbe() {}

    /** Standard input, counting the reads that find its end. */
    private static final class Input extends FileInputStream {
        Input() {
            super(FileDescriptor.in);
        }

        boolean isFile() {
            try {
                return getChannel().position() >= 0;
            } catch (IOException isPipe) {
                return false;
            }
        }

        @Override
        public int read(byte[] buffer, int start, int most) throws IOException {
            int size = super.read(buffer, start, most);
            ENDS_MET.addAndGet(size < 0 ? 1 : 0);
            return size;
        }
    }

    public static void main(String[] args) throws ReflectiveOperationException {
        System.setIn(new BufferedInputStream(new Input()));
        start();
        Method main = Class.forName(MAIN).getMethod("main", String[].class);
        main.setAccessible(true);
        main.invoke(null, (Object) args);
    }

    /** Samples the thread that first calls this. */
    public static void start() {
        if (isStarted) {
            return;
        }
        isStarted = true;
        // Endless output must not end the run first. A dialogue, whose input is a pipe, needs its output.
        if (new Input().isFile()) {
            System.setOut(new PrintStream(OutputStream.nullOutputStream()));
        }
        Thread program = Thread.currentThread();
        Thread sampler = new Thread(() -> sample(program));
        sampler.setDaemon(true);
        sampler.start();
    }

    private static void sample(Thread program) {
        StringBuilder said = new StringBuilder();
        try {
            Thread.sleep(DELAY_MS);
            ENDS_MET.set(0);
            for (int taken = 0; taken < SAMPLES; taken++) {
                said.append("\ngrader-sample");
                int shown = 0;
                for (StackTraceElement frame : program.getStackTrace()) {
                    if (frame.getModuleName() == null && shown++ < FRAMES_SHOWN) {
                        said.append('\t').append(frame.getFileName()).append(':').append(frame.getLineNumber());
                    }
                }
                Thread.sleep(4);
            }
        } catch (InterruptedException stopped) {
            return;
        }
        System.err.println(said.append(ENDS_MET.get() > SAMPLES ? "\ngrader-past-end" : ""));
        Runtime.getRuntime().halt(1);
    }
}
