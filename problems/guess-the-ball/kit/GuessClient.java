import java.io.ByteArrayInputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Collection;

/**
 * Guess the Ball: the two calls, for Java.
 *
 * <p>From the first use of this class, System.in holds balls.inp and System.out goes to stderr.
 * Print nothing to System.out before that.
 */
public final class GuessClient {
    private static final InputStream FROM_COMPUTER = new FileInputStream(FileDescriptor.in);
    private static final OutputStream TO_COMPUTER = new FileOutputStream(FileDescriptor.out);
    private static final byte[] RECEIVED = new byte[4096];
    private static final int[] COUNTS;

    static {
        byte[] box;
        try (InputStream file = new FileInputStream("balls.inp")) {
            box = file.readAllBytes();
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
        String[] words = new String(box, StandardCharsets.US_ASCII).trim().split("\\s+");
        COUNTS = new int[words.length - 1];
        for (int index = 0; index < COUNTS.length; index++) {
            COUNTS[index] = Integer.parseInt(words[index + 1]);
        }
        System.setIn(new ByteArrayInputStream(box));
        System.setOut(System.err);
    }

    private GuessClient() {}

    /** The number of balls of each kind at the start. Kind 1 is at index 0. */
    public static int[] counts() {
        return COUNTS.clone();
    }

    /** Whether the ball is of one of these kinds. */
    public static boolean askKind(int... kinds) {
        StringBuilder line = new StringBuilder("? ").append(kinds.length);
        for (int kind : kinds) {
            line.append(' ').append(kind);
        }
        send(line);
        return receive();
    }

    /** Whether the ball is of one of these kinds. */
    public static boolean askKind(Collection<Integer> kinds) {
        int[] listed = new int[kinds.size()];
        int index = 0;
        for (int kind : kinds) {
            listed[index++] = kind;
        }
        return askKind(listed);
    }

    /** Names the ball's kind. A wrong one ends the program. */
    public static void tell(int kind) {
        send(new StringBuilder("! ").append(kind));
    }

    private static void send(StringBuilder line) {
        try {
            TO_COMPUTER.write(line.append('\n').toString().getBytes(StandardCharsets.US_ASCII));
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }

    // The box arrives in one piece before the first reply, unless the program has read it already.
    private static boolean receive() {
        int lines = 0;
        boolean yes = false;
        try {
            while (lines != 1 && lines != COUNTS.length + 2) {
                int length = FROM_COMPUTER.read(RECEIVED);
                if (length < 0) {
                    throw new IOException("the computer is not there; use play.py or grader");
                }
                for (int index = 0; index < length; index++) {
                    if (RECEIVED[index] == '\n') {
                        lines++;
                    } else {
                        yes = RECEIVED[index] == '1';
                    }
                }
            }
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
        return yes;
    }
}
