from mrjob.job import MRJob
from mrjob.step import MRStep

FINE, LOAN = 0, 1


class LateLoans(MRJob):
    SORT_VALUES = True

    def steps(self):
        return [MRStep(mapper=self.by_book, reducer=self.charge), MRStep(reducer=self.add)]

    def by_book(self, _, line):
        *names, number = line.split(",")
        if len(names) == 1:
            yield names[0], (FINE, int(number))
        elif int(number) > 14:
            yield names[1], (LOAN, names[0], int(number) - 14)

    def charge(self, book, values):
        _, fine = next(values)
        for _, reader, days in values:
            if fine:
                yield reader, fine * days

    def add(self, reader, fines):
        yield reader, sum(fines)


if __name__ == "__main__":
    LateLoans.run()
