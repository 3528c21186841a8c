use super::Time;

fn iso(written: &str) -> String {
    let time: Time = written.parse().unwrap_or_else(|error| panic!("{error}"));
    assert_eq!(time.to_string().parse(), Ok(time));
    time.to_string()
}

#[test]
fn one_time_is_read_in_every_spelling() {
    for written in [
        "2027-03-01T23:59:00",
        "2027-03-01 23:59",
        " 2027/3/1 23:59:00.250 ",
        "1 March 2027 23:59",
        "1st of March 2027 at 11:59pm",
        "Mar 1, 2027 11:59 PM",
        "March 1, 2027, 11:59\u{202f}p.m.",
        "01-Mar-2027 23:59",
        "23:59 01.03.2027",
        "1. 3. 2027 23.59",
        "Mo, 01.03.2027 um 23:59 Uhr",
        "Mon 03/01/2027 23:59",
        "Monday, 1 March 2027, 11:59 PM",
        "Monday, March 1, 2027, 11:59 PM",
        "Montag, 1. März 2027, 23:59",
        "lundi 1er mars 2027 à 23h59",
        "lunes, 1 de marzo de 2027, 11:59 p. m.",
        "dilluns, 1 de març 2027, 23:59",
        "segunda-feira, 1 de março de 2027 às 23:59",
        "segunda, 1 mar. 2027, 23:59",
        "lunedì, 1 marzo 2027, 23:59",
        "maandag, 1 maart 2027, 23:59",
        "måndag, 1 mars 2027, 11:59 em",
        "maanantaina 1. maaliskuuta 2027, 23.59",
        "poniedziałek, 1 marca 2027, 23:59",
        "Pondělí, 1. březen 2027, 23.59",
        "2027. március 1., hétfő, 23:59",
        "1 Mart 2027, Pazartesi, 11:59 ÖS",
        "понедельник, 1 марта 2027, 23:59",
        "Δευτέρα, 1 Μαρτίου 2027, 11:59 μμ",
        "2027年 03月 1日(月曜日) 23:59",
        "2027年03月1日 星期一 23:59",
        "2027년 3월 1일 월요일 오후 11:59",
    ] {
        assert_eq!(iso(written), "2027-03-01T23:59:00", "{written}");
    }
}

#[test]
fn a_time_keeps_its_precision_and_offset() {
    for (written, expected) in [
        ("01.03.2027", "2027-03-01"),
        ("25/03/2027", "2027-03-25"),
        ("3/25/2027", "2027-03-25"),
        ("03/03/2027", "2027-03-03"),
        ("mar. 2 mars 2027", "2027-03-02"),
        ("2027-03-01 24:00", "2027-03-02T00:00:00"),
        ("1 Mar 2027 12:05 AM", "2027-03-01T00:05:00"),
        ("1 Mar 2027 12:05 PM", "2027-03-01T12:05:00"),
        ("1 Mar 2027 5pm", "2027-03-01T17:00:00"),
        ("2027-03-01T23:59:07Z", "2027-03-01T23:59:07+00:00"),
        ("2027-03-01T23:59:00-05:00", "2027-03-01T23:59:00-05:00"),
        ("2027-03-01 23:59 +0530", "2027-03-01T23:59:00+05:30"),
        ("2027/03/01 11:59:00 PM GMT+1", "2027-03-01T23:59:00+01:00"),
        ("petak, 1. listopada 2027., 9:00", "2027-10-01T09:00:00"),
        (
            "poniedziałek, 1 listopada 2027, 9:00",
            "2027-11-01T09:00:00",
        ),
    ] {
        assert_eq!(iso(written), expected, "{written}");
    }
}

#[test]
fn what_would_need_a_guess_is_refused_with_its_cause() {
    for (written, cause) in [
        ("03/04/2027", "can be 4 March 2027 or 3 April 2027"),
        ("03-04-2027 10:00", "ambiguous"),
        ("1 listopada 2027", "ambiguous"),
        ("25/03/27", "no year of four digits"),
        ("2027-02-29", "calendar"),
        ("03.25.2027", "calendar"),
        ("2027-03-01 24:01", "does not exist"),
        ("2027-03-01 13:00 am", "does not exist"),
        ("Friday 1 March 2027", "1 March 2027 is a Monday"),
        ("2027-03-01 23:59 EST", "\"est\""),
        ("2027-03-01 2359", "not a date"),
        ("46447", "not a date"),
        ("", "not a date"),
    ] {
        let message = written.parse::<Time>().unwrap_err().to_string();
        assert!(message.contains(cause), "{written}: {message}");
        assert!(message.contains("2027-03-01 23:59"), "{message}");
    }
}

#[test]
fn no_other_language_makes_an_english_date_ambiguous() {
    for day in jiff::civil::date(2027, 1, 1)
        .series(jiff::Span::new().days(11))
        .take(34)
    {
        for format in ["%-d %b %Y", "%B %-d, %Y", "%a, %d %b %Y", "%A, %-d %B %Y"] {
            assert_eq!(iso(&day.strftime(format).to_string()), day.to_string());
        }
    }
}
