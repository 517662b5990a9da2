package library;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Runs the catalogue, the members, the loans, the fines, the rooms and the post. */
public class Library {
    private final Map<Long, Book> books = new HashMap<>();
    private final Map<String, Set<Long>> wordIndex = new HashMap<>();
    private final Map<Long, Member> members = new HashMap<>();
    private final Set<Long> blocked = new HashSet<>();
    private final List<Loan> loans = new ArrayList<>();
    private final Map<Long, Deque<Long>> reservations = new HashMap<>();
    private final Map<Long, Integer> fines = new HashMap<>();
    private final Map<String, Map<LocalDate, Long>> rooms = new TreeMap<>();
    private final List<String> outbox = new ArrayList<>();
    private final List<String> auditLog = new ArrayList<>();
    private long nextBookId = 1;
    private long nextMemberId = 1;
    private int takings;
    private boolean postPaused;

    public long addBook(String title, String author, int year) {
        if (title.isBlank()) {
            throw new IllegalArgumentException("A book needs a title");
        }
        Book book = new Book();
        book.setId(nextBookId++);
        book.setTitle(title);
        book.setAuthorName(author);
        book.setYear(year);
        book.setCopies(1);
        books.put(book.getId(), book);
        index(book.getId(), title + " " + author);
        audit("added " + title);
        return book.getId();
    }

    private void index(long bookId, String text) {
        for (String word : text.toLowerCase().split("\\W+")) {
            if (word.length() > 2) {
                wordIndex.computeIfAbsent(word, key -> new HashSet<>()).add(bookId);
            }
        }
    }

    public List<Book> search(String query) {
        Set<Long> matches = new HashSet<>(books.keySet());
        for (String word : query.toLowerCase().split("\\W+")) {
            if (word.length() > 2) {
                matches.retainAll(wordIndex.getOrDefault(word, Set.of()));
            }
        }
        List<Book> found = new ArrayList<>();
        for (long id : matches) {
            found.add(books.get(id));
        }
        return found;
    }

    public void withdrawBook(long bookId) {
        if (copiesOut(bookId) > 0) {
            throw new IllegalStateException("The book is on loan");
        }
        books.remove(bookId);
        for (Set<Long> ids : wordIndex.values()) {
            ids.remove(bookId);
        }
        audit("withdrew book " + bookId);
    }

    public int importCatalogue(Path file, PrintStream log) throws IOException {
        List<String> lines = Files.readAllLines(file);
        int imported = 0;
        int merged = 0;
        int rejected = 0;
        char separator = ',';
        if (!lines.isEmpty() && lines.get(0).contains(";")) {
            separator = ';';
        }

        for (int number = 1; number < lines.size(); number++) {
            String line = lines.get(number);
            if (line.isBlank() || line.startsWith("#")) {
                continue;
            }

            List<String> cells = new ArrayList<>();
            StringBuilder cell = new StringBuilder();
            boolean quoted = false;
            for (char letter : line.toCharArray()) {
                if (letter == '"') {
                    quoted = !quoted;
                } else if (letter == separator && !quoted) {
                    cells.add(cell.toString().trim());
                    cell.setLength(0);
                } else {
                    cell.append(letter);
                }
            }
            cells.add(cell.toString().trim());

            if (cells.size() < 3) {
                log.println("Line " + number + " has too few cells");
                rejected++;
                continue;
            }
            int year;
            try {
                year = Integer.parseInt(cells.get(2));
            } catch (NumberFormatException notANumber) {
                log.println("Line " + number + " has no year");
                rejected++;
                continue;
            }
            if (year < 1450 || year > LocalDate.now().getYear()) {
                log.println("Line " + number + " has an impossible year");
                rejected++;
                continue;
            }

            Book known = null;
            for (Book candidate : search(cells.get(0))) {
                if (candidate.getYear() == year && cells.get(1).equals(candidate.getAuthorName())) {
                    known = candidate;
                    break;
                }
            }
            if (known == null) {
                long id = addBook(cells.get(0), cells.get(1), year);
                if (cells.size() > 3) {
                    books.get(id).setType(cells.get(3));
                }
                imported++;
            } else {
                known.setCopies(known.getCopies() + 1);
                merged++;
            }
        }

        log.println(imported + " imported, " + merged + " merged, " + rejected + " rejected");
        if (rejected > imported) {
            log.println("Most lines were rejected; check the separator");
        }
        audit("imported " + file);
        return imported;
    }

    public long enrol(String name, String email) {
        for (Member other : members.values()) {
            if (email.equalsIgnoreCase(other.getEmail())) {
                throw new IllegalArgumentException("That address is taken");
            }
        }
        Member member = new Member();
        member.setId(nextMemberId++);
        member.setName(name);
        member.setEmail(email);
        members.put(member.getId(), member);
        send(member.getId(), "Welcome to the library");
        return member.getId();
    }

    public void expel(long memberId) {
        if (loansOf(memberId) > 0 || fines.getOrDefault(memberId, 0) > 0) {
            throw new IllegalStateException("The member still owes something");
        }
        members.remove(memberId);
        blocked.remove(memberId);
        for (Deque<Long> queue : reservations.values()) {
            queue.remove(memberId);
        }
        audit("expelled member " + memberId);
    }

    public boolean lend(long memberId, long bookId, LocalDate today) {
        Book book = books.get(bookId);
        if (book == null || blocked.contains(memberId) || copiesOut(bookId) >= book.getCopies()) {
            return false;
        }
        int limit = members.get(memberId).isStudent() ? 10 : 5;
        if (loansOf(memberId) >= limit) {
            return false;
        }
        Deque<Long> queue = reservations.get(bookId);
        if (queue != null && !queue.isEmpty() && !queue.remove(memberId)) {
            return false;
        }
        loans.add(new Loan(memberId, bookId, today));
        audit("lent book " + bookId);
        return true;
    }

    public void takeBack(long memberId, long bookId, LocalDate today) {
        Loan loan = findLoan(memberId, bookId);
        loans.remove(loan);
        if (loan.daysLate(today) > 0) {
            charge(memberId, (int) loan.daysLate(today) * 20);
        }
        Deque<Long> queue = reservations.get(bookId);
        if (queue != null && !queue.isEmpty()) {
            send(queue.peek(), "Your reserved book is in");
        }
        audit("took back book " + bookId);
    }

    public boolean renew(long memberId, long bookId, LocalDate today) {
        Deque<Long> queue = reservations.get(bookId);
        if (queue != null && !queue.isEmpty()) {
            return false;
        }
        return findLoan(memberId, bookId).renew(today);
    }

    public int reserve(long memberId, long bookId) {
        Deque<Long> queue = reservations.computeIfAbsent(bookId, key -> new ArrayDeque<>());
        if (!queue.contains(memberId)) {
            queue.add(memberId);
        }
        return queue.size();
    }

    private Loan findLoan(long memberId, long bookId) {
        for (Loan loan : loans) {
            if (loan.isHeldBy(memberId) && loan.isFor(bookId)) {
                return loan;
            }
        }
        throw new IllegalArgumentException("There is no such loan");
    }

    private long copiesOut(long bookId) {
        return loans.stream().filter(loan -> loan.isFor(bookId)).count();
    }

    private long loansOf(long memberId) {
        return loans.stream().filter(loan -> loan.isHeldBy(memberId)).count();
    }

    private void charge(long memberId, int cents) {
        int owed = fines.merge(memberId, cents, Integer::sum);
        if (owed > 1000 && blocked.add(memberId)) {
            send(memberId, "Your card is blocked until you pay");
        }
    }

    public int pay(long memberId, int cents) {
        int owed = fines.getOrDefault(memberId, 0);
        int paid = Math.min(owed, cents);
        takings += paid;
        if (paid == owed) {
            fines.remove(memberId);
            blocked.remove(memberId);
        } else {
            fines.put(memberId, owed - paid);
        }
        return cents - paid;
    }

    public void waiveSmallFines(int limit) {
        for (long memberId : new ArrayList<>(fines.keySet())) {
            if (fines.get(memberId) <= limit) {
                fines.remove(memberId);
                send(memberId, "Your fine is waived");
            }
        }
    }

    public int emptyTill() {
        int cents = takings;
        takings = 0;
        audit("emptied the till of " + cents);
        return cents;
    }

    public void openRoom(String room) {
        if (rooms.putIfAbsent(room, new TreeMap<>()) != null) {
            throw new IllegalArgumentException("The room is open already");
        }
    }

    public String bookRoom(long memberId, LocalDate day) {
        for (Map.Entry<String, Map<LocalDate, Long>> room : rooms.entrySet()) {
            if (room.getValue().putIfAbsent(day, memberId) == null) {
                send(memberId, "Room " + room.getKey() + " is yours on " + day);
                return room.getKey();
            }
        }
        return null;
    }

    public void closeRoom(String room, LocalDate today) {
        Map<LocalDate, Long> bookings = rooms.remove(room);
        for (Map.Entry<LocalDate, Long> booking : bookings.entrySet()) {
            if (booking.getKey().isAfter(today) && bookRoom(booking.getValue(), booking.getKey()) == null) {
                send(booking.getValue(), "Your room on " + booking.getKey() + " is cancelled");
            }
        }
    }

    public void remindLateMembers(LocalDate today) {
        for (long memberId : members.keySet()) {
            long worst = 0;
            for (Loan loan : loans) {
                if (loan.isHeldBy(memberId)) {
                    worst = Math.max(worst, loan.daysLate(today));
                }
            }
            if (worst > 0) {
                send(memberId, "A book is " + worst + " days late");
            }
        }
    }

    private void send(long memberId, String text) {
        Member member = members.get(memberId);
        if (member != null && member.getEmail() != null) {
            outbox.add(member.getEmail() + ": " + text);
        }
    }

    public void pausePost(boolean paused) {
        postPaused = paused;
        audit(paused ? "paused the post" : "resumed the post");
    }

    public int flushPost(PrintStream mailer) {
        if (postPaused) {
            return 0;
        }
        int sent = outbox.size();
        for (String letter : outbox) {
            mailer.println(letter);
        }
        outbox.clear();
        return sent;
    }

    public void printReport(PrintStream out) {
        out.println(books.size() + " books, " + members.size() + " members, " + loans.size() + " loans");
        int owed = 0;
        for (int cents : fines.values()) {
            owed += cents;
        }
        out.println(owed + " cents owed, " + takings + " in the till");
        for (String room : rooms.keySet()) {
            out.println("Room " + room + ": " + rooms.get(room).size() + " bookings");
        }
    }

    private void audit(String event) {
        auditLog.add(LocalDate.now() + " " + event);
        if (auditLog.size() > 10_000) {
            auditLog.remove(0);
        }
    }

    public void saveAuditLog(Path file) throws IOException {
        Files.write(file, auditLog);
        auditLog.clear();
    }
}
