import java.util.Arrays;

/** Asks about one kind at a time. It is always right, but asks far too much: improve it. */
public class Starter {
    public static void main(String[] args) {
        int[] count = GuessClient.counts(); // count[k - 1] balls of kind k are in the box
        for (int balls = Arrays.stream(count).sum(); balls > 0; balls--) {
            int kind = 1;
            while (count[kind - 1] == 0 || !GuessClient.askKind(kind)) {
                kind++;
            }
            GuessClient.tell(kind);
            count[kind - 1]--;
        }
    }
}
