// Drop the Triples: starter code in Java.
import java.util.Scanner;

public final class Triples {
    private Triples() {}

    /** Returns 1 or 2 for the player who wins, or 0 for a tie. The first player draws cards[0]. */
    private static int winner(int[] cards) {
        // Your solution goes here.
        return 0;
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        for (int n = in.nextInt(); n != 0; n = in.nextInt()) {
            int[] cards = new int[n];
            for (int i = 0; i < n; i++) cards[i] = in.nextInt();
            System.out.println(winner(cards));
        }
    }
}
