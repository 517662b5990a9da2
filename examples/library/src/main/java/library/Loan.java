package library;

import java.time.LocalDate;
import java.time.temporal.ChronoUnit;

/** A well-factored class: Smellwise has nothing to say about it. */
public final class Loan {
    private static final int LOAN_DAYS = 21;
    private static final int MOST_RENEWALS = 2;

    private final long memberId;
    private final long bookId;
    private LocalDate due;
    private int renewals;

    public Loan(long memberId, long bookId, LocalDate today) {
        this.memberId = memberId;
        this.bookId = bookId;
        this.due = today.plusDays(LOAN_DAYS);
    }

    public boolean isHeldBy(long member) {
        return memberId == member;
    }

    public boolean isFor(long book) {
        return bookId == book;
    }

    public long daysLate(LocalDate today) {
        return Math.max(0, ChronoUnit.DAYS.between(due, today));
    }

    public boolean renew(LocalDate today) {
        if (renewals == MOST_RENEWALS || daysLate(today) > 0) {
            return false;
        }
        renewals++;
        due = due.plusDays(LOAN_DAYS);
        return true;
    }
}
