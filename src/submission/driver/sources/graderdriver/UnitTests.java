package graderdriver;

import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * What the runners of JUnit 4 and 5 share: the request, and the results.
 *
 * <p>Standard input holds a token, the test's id (empty to list all), the package that the tests
 * were moved into, and the test classes. Each result is a line that starts with the token: status, id, name, file, method and message.
 */
public final class UnitTests {
    static final String NAME_SEPARATOR = "\037";
    private static final int LONGEST_MESSAGE = 4000;
    private static UnitTests running;

    final String wanted;
    final String addedPackage;
    final List<Class<?>> classes = new ArrayList<>();
    private final String token;
    private final Map<String, String[]> results = new LinkedHashMap<>();

    private UnitTests(BufferedReader request) throws IOException, ClassNotFoundException {
        token = request.readLine();
        wanted = request.readLine();
        addedPackage = request.readLine();
        for (String name = request.readLine(); name != null; name = request.readLine()) {
            classes.add(Class.forName(name, false, UnitTests.class.getClassLoader()));
        }
    }

    /** Reads standard input, and closes it so that the hand-in cannot. */
    static UnitTests takeRequest() throws IOException, ClassNotFoundException {
        // As under Maven and Gradle. Otherwise a test's `assert` statement would pass anything.
        UnitTests.class.getClassLoader().setDefaultAssertionStatus(true);
        FileInputStream input = new FileInputStream(FileDescriptor.in);
        try (BufferedReader request = new BufferedReader(new InputStreamReader(input, StandardCharsets.UTF_8))) {
            running = new UnitTests(request);
        }
        System.setIn(new ByteArrayInputStream(new byte[0]));
        Reply.write("");
        return running;
    }

    /** A framework's id as it would be had the tests not moved, so that it is the same for every hand-in. */
    String portable(String id) {
        return addedPackage.isEmpty() ? id : id.replaceAll("(?<![\\w.])" + Pattern.quote(addedPackage + "."), "");
    }

    /** Takes the place of a test's method that does not compile with the hand-in. */
    public static Error doesNotCompile(String owner, int line, String why) {
        running.results.clear();
        running.record("does-not-compile", running.wanted, "", owner, String.valueOf(line), why);
        return running.finish();
    }

    /** A test has passed only if nothing else was ever recorded. */
    synchronized void record(String status, String id, String name, String owner, String method, String message) {
        String[] earlier = results.get(id);
        if (earlier == null || earlier[0].equals("passed")) {
            String file = owner.replaceAll(".*\\.|\\$.*", "") + ".java";
            results.put(id, new String[] {status, id, name, file, method, message});
        }
    }

    void recordError(Throwable error, String id, String name, String owner, String method) {
        if (error instanceof AssertionError) {
            record("failed", id, name, owner, method, error.getMessage() == null ? "" : error.getMessage());
        } else {
            Reply.printStackTrace(error);
            record("raised", id, name, owner, method, error.toString());
        }
    }

    synchronized Error finish() {
        for (String[] fields : results.values()) {
            List<String> escaped = new ArrayList<>();
            for (String field : fields) {
                String start = field.substring(0, Math.min(field.length(), LONGEST_MESSAGE));
                escaped.add(start.replace("\\", "\\\\").replace("\t", "\\t").replace("\n", "\\n"));
            }
            Reply.write(token + String.join("\t", escaped));
        }
        return Reply.finish();
    }
}
