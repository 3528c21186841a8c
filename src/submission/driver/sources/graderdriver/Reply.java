package graderdriver;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Writes lines for the grader, whatever the hand-in does to System.out. */
final class Reply {
    private static final FileOutputStream OUTPUT = new FileOutputStream(FileDescriptor.out);
    private static final PrintStream PRINTED = System.out;
    private static final PrintStream ERRORS = System.err;

    private Reply() {}

    static void write(String line) {
        PRINTED.flush();
        System.out.flush();
        try {
            OUTPUT.write(("\n" + line + "\n").getBytes(StandardCharsets.UTF_8));
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }

    /** Threads that the hand-in has left running do not keep the process alive. */
    static Error finish() {
        ERRORS.flush();
        Runtime.getRuntime().halt(0);
        return new AssertionError();
    }

    /** As the JVM would, without the frames of the code that called the hand-in. */
    static void printStackTrace(Throwable error) {
        StackTraceElement[] frames = error.getStackTrace();
        int kept = 0;
        while (kept < frames.length && !frames[kept].getClassName().matches("(graderdriver|.*\\.reflect)\\..*")) {
            kept++;
        }
        error.setStackTrace(Arrays.copyOf(frames, kept));
        ERRORS.print("Exception in thread \"main\" ");
        error.printStackTrace(ERRORS);
    }
}
