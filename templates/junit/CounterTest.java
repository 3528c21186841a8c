import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import org.junit.jupiter.api.Test;

class CounterTest {
    @Test
    void addsUp() {
        Counter counter = new Counter();
        counter.add(2);
        counter.add(3);
        assertEquals(5, counter.count(), "the count after adding 2 and 3");
    }

    @Test
    void refusesNegativeAmounts() {
        assertThrows(IllegalArgumentException.class, () -> new Counter().add(-1));
    }
}
