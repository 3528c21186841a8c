package graderdriver;

import java.io.IOException;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import junit.framework.TestCase;
import org.junit.Test;
import org.junit.runner.Description;
import org.junit.runner.JUnitCore;
import org.junit.runner.Request;
import org.junit.runner.RunWith;
import org.junit.runner.manipulation.Filter;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;

/** Runs one of the teacher's JUnit 4 tests, or all of them to list them. */
public final class JUnit4 extends RunListener {
    private final UnitTests tests;

    private JUnit4(UnitTests tests) {
        this.tests = tests;
    }

    /** See {@link UnitTests} for the request. */
    public static void main(String[] unused) throws IOException, ClassNotFoundException {
        UnitTests tests = UnitTests.takeRequest();
        Request request = Request.classes(tests.classes.stream().filter(JUnit4::holdsTests).toArray(Class<?>[]::new));
        JUnitCore core = new JUnitCore();
        core.addListener(new JUnit4(tests));
        core.run(tests.wanted.isEmpty() ? request : request.filterWith(new Only(tests)));
        throw tests.finish();
    }

    private static boolean holdsTests(Class<?> type) {
        return !Modifier.isAbstract(type.getModifiers())
                && (type.isAnnotationPresent(RunWith.class)
                        || TestCase.class.isAssignableFrom(type)
                        || Arrays.stream(type.getMethods()).anyMatch(it -> it.isAnnotationPresent(Test.class))
                        || Arrays.stream(type.getDeclaredMethods()).anyMatch(it -> it.isAnnotationPresent(Test.class)));
    }

    private static final class Only extends Filter {
        private final UnitTests tests;

        Only(UnitTests tests) {
            this.tests = tests;
        }

        @Override
        public boolean shouldRun(Description test) {
            return tests.portable(test.getDisplayName()).equals(tests.wanted)
                    || test.getChildren().stream().anyMatch(this::shouldRun);
        }

        @Override
        public String describe() {
            return tests.wanted;
        }
    }

    private static String method(Description test) {
        return test.getMethodName() == null ? "" : test.getMethodName();
    }

    private String id(Description test) {
        return method(test).isEmpty() ? "" : tests.portable(test.getDisplayName());
    }

    private static String name(Description test) {
        return test.getClassName().replaceAll(".*\\.", "") + UnitTests.NAME_SEPARATOR + method(test);
    }

    private void record(String status, Description test) {
        tests.record(status, id(test), name(test), test.getClassName(), method(test), "");
    }

    @Override
    public void testFinished(Description test) {
        record("passed", test);
    }

    @Override
    public void testAssumptionFailure(Failure failure) {
        record("skipped", failure.getDescription());
    }

    @Override
    public void testFailure(Failure failure) {
        Description test = failure.getDescription();
        tests.recordError(failure.getException(), id(test), name(test), test.getClassName(), method(test));
    }
}
