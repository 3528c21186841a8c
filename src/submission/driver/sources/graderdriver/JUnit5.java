package graderdriver;

import java.io.IOException;
import java.util.Comparator;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.TestSource;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.ClassSource;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.Launcher;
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
        Launcher launcher = LauncherFactory.create();
        LauncherDiscoveryRequestBuilder all = LauncherDiscoveryRequestBuilder.request();
        tests.classes.forEach(type -> all.selectors(DiscoverySelectors.selectClass(type)));
        LauncherDiscoveryRequestBuilder request = all;
        if (!tests.wanted.isEmpty()) {
            String id = tests.addedPackage.isEmpty() ? tests.wanted : movedId(tests, launcher.discover(all.build()));
            request = LauncherDiscoveryRequestBuilder.request().selectors(DiscoverySelectors.selectUniqueId(id));
        }
        launcher.execute(request.build(), new JUnit5(tests));
        throw tests.finish();
    }

    /** The plan has a test's method, but not yet the runs of that method with each parameter. */
    private static String movedId(UnitTests tests, TestPlan plan) {
        return plan.getRoots().stream()
                .flatMap(root -> plan.getDescendants(root).stream())
                .map(TestIdentifier::getUniqueId)
                .filter(id -> tests.wanted.startsWith(tests.portable(id)))
                .max(Comparator.comparing(String::length))
                .map(id -> id + tests.wanted.substring(tests.portable(id).length()))
                .orElse(tests.wanted);
    }

    @Override
    public void testPlanExecutionStarted(TestPlan started) {
        plan = started;
    }

    /** The names of the test and of what holds it, but not the engine's. Parameters are in brackets. */
    private String name(TestIdentifier test) {
        if (test.getUniqueId().matches(".*/\\[(test-template-invocation|dynamic-\\w+):#\\d+\\]")) {
            String parameters = test.getDisplayName().replaceFirst("^\\[\\d+\\] ", "");
            return name(plan.getParent(test).get()) + "[" + parameters + "]";
        }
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
        String id = test.isTest() ? tests.portable(test.getUniqueId()) : "";
        if (result.getStatus() == TestExecutionResult.Status.FAILED) {
            tests.recordError(result.getThrowable().orElseGet(AssertionError::new), id, name(test), owner, method);
        } else if (test.isTest()) {
            boolean passed = result.getStatus() == TestExecutionResult.Status.SUCCESSFUL;
            tests.record(passed ? "passed" : "skipped", id, name(test), owner, method, "");
        }
    }
}
