//! The words of dates, in lower case, in the languages that course sites are commonly set to.

/// The halves of a twelve-hour clock. Where one begins another, the longer comes first.
pub const MORNING: &[&str] = &[
    "a.m.", "a. m.", "am", "öö", "fm", "π.μ.", "πμ", "午前", "上午", "오전",
];
pub const AFTERNOON: &[&str] = &[
    "p.m.", "p. m.", "pm", "ös", "em", "μ.μ.", "μμ", "午後", "下午", "오후",
];

/// Words between the parts of a date, which say nothing of it.
pub const FILLERS: &[&str] = &[
    "at", "of", "the", "st", "nd", "rd", "th", "den", "um", "uhr", "le", "à", "er", "de", "del",
    "d", "a", "las", "les", "às", "feira", "alle", "ore", "om", "kl", "klo", "г", "р", "в", "年",
    "月", "日", "년", "월", "일",
];

/// Names are set apart by spaces, and the forms of one name by `/`. Weeks start on Monday.
pub struct Language {
    months: &'static str,
    weekdays: &'static str,
    /// The fewest letters to which a name is shortened.
    shortest: usize,
}

impl Language {
    pub fn month(&self, word: &str) -> Option<i8> {
        number_of(word, self.months, self.shortest)
    }

    pub fn weekday(&self, word: &str) -> Option<i8> {
        number_of(word, self.weekdays, self.shortest)
    }

    pub fn has(&self, word: &str) -> bool {
        self.month(word).or(self.weekday(word)).is_some()
    }
}

/// The place, from 1, of the name that `word` is, or else of the only one that it shortens.
fn number_of(word: &str, names: &str, shortest: usize) -> Option<i8> {
    let only = |fits: &dyn Fn(&str) -> bool| {
        let numbered = (1..).zip(names.split(' '));
        let mut fitting = numbered.filter(|(_, name)| name.split('/').any(fits));
        let (number, _) = fitting.next()?;
        fitting.next().is_none().then_some(number)
    };
    let is_long_enough = word.chars().count() >= shortest;
    only(&|form| form == word).or_else(|| only(&|form| is_long_enough && form.starts_with(word)))
}

const fn language(months: &'static str, weekdays: &'static str) -> Language {
    Language {
        months,
        weekdays,
        shortest: 3,
    }
}

pub const LANGUAGES: &[Language] = &[
    // English
    language(
        "january february march april may june july august september october november december",
        "monday tuesday wednesday thursday friday saturday sunday",
    ),
    // German
    language(
        "januar/jänner februar märz/maerz/mrz april mai juni juli august september oktober november dezember",
        "montag/mo dienstag/di mittwoch/mi donnerstag/do freitag/fr samstag/sa sonntag/so",
    ),
    // French
    language(
        "janvier février/fevrier mars avril mai juin juillet août/aout septembre octobre novembre décembre/decembre",
        "lundi mardi mercredi jeudi vendredi samedi dimanche",
    ),
    // Spanish
    language(
        "enero febrero marzo abril mayo junio julio agosto septiembre/setiembre octubre noviembre diciembre",
        "lunes martes miércoles jueves viernes sábado domingo",
    ),
    // Catalan
    language(
        "gener febrer març abril maig juny juliol agost setembre octubre novembre desembre",
        "dilluns dimarts dimecres dijous divendres dissabte diumenge",
    ),
    // Portuguese
    language(
        "janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro dezembro",
        "segunda terça quarta quinta sexta sábado domingo",
    ),
    // Italian
    language(
        "gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre",
        "lunedì martedì mercoledì giovedì venerdì sabato domenica",
    ),
    // Dutch
    language(
        "januari februari maart/mrt april mei juni juli augustus september oktober november december",
        "maandag dinsdag woensdag donderdag vrijdag zaterdag zondag",
    ),
    // Swedish
    language(
        "januari februari mars april maj juni juli augusti september oktober november december",
        "måndag tisdag onsdag torsdag fredag lördag söndag",
    ),
    // Danish and Norwegian
    language(
        "januar februar marts/mars april maj/mai juni juli august september oktober november december/desember",
        "mandag tirsdag onsdag torsdag fredag lørdag søndag",
    ),
    // Finnish, whose November is never "mar"
    Language {
        shortest: 4,
        ..language(
            "tammikuuta helmikuuta maaliskuuta huhtikuuta toukokuuta kesäkuuta heinäkuuta elokuuta syyskuuta lokakuuta marraskuuta joulukuuta",
            "maanantaina tiistaina keskiviikkona torstaina perjantaina lauantaina sunnuntaina",
        )
    },
    // Polish
    language(
        "stycznia/styczeń lutego/luty marca/marzec kwietnia/kwiecień maja czerwca/czerwiec lipca/lipiec sierpnia/sierpień września/wrzesień października listopada grudnia/grudzień",
        "poniedziałek wtorek środa czwartek piątek sobota niedziela",
    ),
    // Czech
    language(
        "ledna/leden února března/březen dubna/duben května/květen června/červen července/červenec srpna/srpen září října/říjen listopadu prosince/prosinec",
        "pondělí úterý středa čtvrtek pátek sobota neděle",
    ),
    // Croatian, whose listopad is a month before that of Polish and Czech
    language(
        "siječnja/siječanj veljače/veljača ožujka/ožujak travnja/travanj svibnja/svibanj lipnja/lipanj srpnja/srpanj kolovoza rujna/rujan listopada studenoga/studeni prosinca/prosinac",
        "ponedjeljak utorak srijeda četvrtak petak subota nedjelja",
    ),
    // Hungarian
    language(
        "január február március április május június július augusztus szeptember október november december",
        "hétfő kedd szerda csütörtök péntek szombat vasárnap",
    ),
    // Romanian
    language(
        "ianuarie februarie martie aprilie mai iunie iulie august septembrie octombrie noiembrie decembrie",
        "luni marți/marţi miercuri joi vineri sâmbătă duminică",
    ),
    // Turkish
    language(
        "ocak şubat mart nisan mayıs haziran temmuz ağustos eylül ekim kasım aralık",
        "pazartesi salı çarşamba perşembe cuma cumartesi pazar",
    ),
    // Indonesian
    language(
        "januari februari maret april mei juni juli agustus september oktober november desember",
        "senin selasa rabu kamis jumat sabtu minggu",
    ),
    // Russian
    language(
        "января/январь февраля/февраль марта апреля/апрель мая/май июня/июнь июля/июль августа сентября/сентябрь октября/октябрь ноября/ноябрь декабря/декабрь",
        "понедельник вторник среда четверг пятница суббота воскресенье",
    ),
    // Greek
    language(
        "ιανουαρίου φεβρουαρίου μαρτίου απριλίου μαΐου ιουνίου ιουλίου αυγούστου σεπτεμβρίου οκτωβρίου νοεμβρίου δεκεμβρίου",
        "δευτέρα τρίτη τετάρτη πέμπτη παρασκευή σάββατο κυριακή",
    ),
    // Japanese, Chinese and Korean number their months
    language(
        "",
        "月曜日/星期一/월요일 火曜日/星期二/화요일 水曜日/星期三/수요일 木曜日/星期四/목요일 金曜日/星期五/금요일 土曜日/星期六/토요일 日曜日/星期日/일요일",
    ),
];
