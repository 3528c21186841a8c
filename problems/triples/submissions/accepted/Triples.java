// Right: a search over hands packed two bits a value, with a hash map for a memory.
import java.util.HashMap;
import java.util.Map;
import java.util.Scanner;

public final class Triples {
    private static final Map<Integer, Integer> KNOWN = new HashMap<>();

    private Triples() {}

    private static int card(int value) {
        return 1 << (2 * value);
    }

    private static boolean holds(int hand, int value) {
        return (hand & 3 * card(value)) != 0;
    }

    private static int mostTriples(int hand) {
        if (hand == 0) return 0;
        Integer known = KNOWN.get(hand);
        if (known != null) return known;
        int a = Integer.numberOfTrailingZeros(hand) / 2;
        int rest = hand - card(a);
        int best = mostTriples(rest);
        for (int b = a; b <= 13; b++) {
            for (int c = b; holds(rest, b) && c <= 13 && c < a + b; c++) {
                if (holds(rest - card(b), c)) {
                    best = Math.max(best, 1 + mostTriples(rest - card(b) - card(c)));
                }
            }
        }
        KNOWN.put(hand, best);
        return best;
    }

    private static int score(int[] drawn) {
        int perfect = 0;
        int hand = 0;
        for (int value = 1; value <= 13; value++) {
            perfect += drawn[value] / 3;
            hand += drawn[value] % 3 * card(value);
        }
        return 10 * perfect + mostTriples(hand);
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        for (int n = in.nextInt(); n != 0; n = in.nextInt()) {
            int[][] drawn = new int[2][14];
            for (int turn = 0; turn < n; turn++) drawn[turn % 2][in.nextInt()]++;
            int lead = score(drawn[0]) - score(drawn[1]);
            System.out.println(lead > 0 ? 1 : lead < 0 ? 2 : 0);
        }
    }
}
