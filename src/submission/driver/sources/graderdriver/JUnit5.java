package graderdriver;

import java.io.IOException;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.TestSource;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.ClassSource;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Runs one of the teacher's JUnit 5 tests, or all of them to list them. */
public final class JUnit5 implements TestExecutionListener {
    private final UnitTests tests;
    private TestPlan plan;

    private JUnit5(UnitTests tests) {
        this.tests = tests;
    }

    /** See {@link UnitTests} for the request. */
    public static void main(String[] unused) throws IOException, ClassNotFoundException {
        UnitTests tests = UnitTests.takeRequest();
        LauncherDiscoveryRequestBuilder request = LauncherDiscoveryRequestBuilder.request();
        if (tests.wanted.isEmpty()) {
            tests.classes.forEach(type -> request.selectors(DiscoverySelectors.selectClass(type)));
        } else {
            request.selectors(DiscoverySelectors.selectUniqueId(tests.wanted));
        }
        LauncherFactory.create().execute(request.build(), new JUnit5(tests));
        throw tests.finish();
    }

    @Override
    public void testPlanExecutionStarted(TestPlan started) {
        plan = started;
    }

    /** The names of the test and of what holds it, but not the engine's. */
    private String name(TestIdentifier test) {
        String own = test.getDisplayName().replaceFirst("^(\\w+)\\(.*\\)$", "$1");
        return plan.getParent(test)
                .filter(parent -> parent.getParentId().isPresent())
                .map(parent -> name(parent) + UnitTests.NAME_SEPARATOR + own)
                .orElse(own);
    }

    @Override
    public void executionFinished(TestIdentifier test, TestExecutionResult result) {
        TestSource source = test.getSource().orElse(null);
        String owner = source instanceof ClassSource ? ((ClassSource) source).getClassName() : "";
        String method = "";
        if (source instanceof MethodSource) {
            owner = ((MethodSource) source).getClassName();
            method = ((MethodSource) source).getMethodName();
        }
        String id = test.isTest() ? test.getUniqueId() : "";
        if (result.getStatus() == TestExecutionResult.Status.FAILED) {
            tests.recordError(result.getThrowable().orElseGet(AssertionError::new), id, name(test), owner, method);
        } else if (test.isTest()) {
            boolean passed = result.getStatus() == TestExecutionResult.Status.SUCCESSFUL;
            tests.record(passed ? "passed" : "skipped", id, name(test), owner, method, "");
        }
    }
}
