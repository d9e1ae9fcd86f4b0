use quizhall_formats::roster::read;
use quizhall_formats::table::{Value, write_workbook};

const CLEAN: &str = "email,name,extra time\nzoe@example.org,Zoë Müller,25\nrene@example.org,René Groß,0\n";

#[test]
fn a_roster_as_offices_save_it_reads_as_a_clean_one() {
    let german = "Klasse 3b;;;\r\n;;;\r\nName;Vorname;E-Mail-Adresse;Zusatzzeit\r\nMüller;Zoë;Zoe@Example.ORG;25%\r\n;;;\r\nGroß;René; RENE@example.org ;\r\n";
    let french = "Prénom\tNom\tCourriel\tTemps supplémentaire\nZoë\tMüller\tzoe@example.org\t+25,0 %\nRené\tGroß\trene@example.org\t-\n";
    let utf16: Vec<u8> = format!("\u{feff}{french}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let workbook =
        write_workbook("Class", CLEAN.lines().map(|line| line.split(',').map(Value::from).collect())).unwrap();
    let repeated = format!("{CLEAN}{CLEAN}").into_bytes();
    let decomposed = CLEAN.replace('ë', "e\u{308}").into_bytes();
    let fenced = format!("```csv\n{CLEAN}```").into_bytes();
    let clean = read(CLEAN.as_bytes()).unwrap();
    assert_eq!((clean.students[0].name.as_str(), clean.students[0].extra_percent), ("Zoë Müller", Some(25)));
    for file in [encoding_rs::WINDOWS_1252.encode(german).0.into_owned(), utf16, workbook, repeated, decomposed, fenced]
    {
        assert_eq!(read(&file).unwrap(), clean);
    }
}

#[test]
fn each_bad_row_is_named_with_its_fault() {
    let rows =
        ["a@x.org,A,0.25", "b@x.org,B,15 min", ",C,", "d,D,", "e@x.org,,", "zoe@example.org,Another,", "f@x.org,F,-5"];
    let faults = [
        "could be a share",
        "is not valid",
        "address is missing",
        "not an email address",
        "name is empty",
        "in row 2 too",
        "is not valid",
    ];
    let rejected = read(format!("{CLEAN}{}", rows.join("\n")).as_bytes()).unwrap().rejected;
    assert_eq!(rejected.len(), faults.len());
    for ((problem, fault), row) in rejected.iter().zip(faults).zip(4..) {
        assert!(problem.at == format!("row {row}") && problem.reason.contains(fault), "{problem:?}");
    }
}

#[test]
fn what_is_not_used_or_not_understood_is_said() {
    assert_eq!(read(b"No.,Name,Mail,Bonus\n1,A,a@x.org,25").unwrap().ignored_columns, ["No.", "Bonus"]);
    assert!(read(b"name,email,extra minutes\nA,a@x.org,15").unwrap().rejected[0].reason.contains("in minutes"));
    assert!(read(b"a@x.org,A\nb@x.org,B").unwrap_err().0.contains("header row"));
}

#[test]
fn the_students_own_columns_win_over_those_with_similar_titles() {
    for file in [
        "Name,Guardian E-mail,Email,Extra time\nAda King,mum@x.org,ada@x.org,25",
        "Name,Parent email,Student email,Extra time\nAda King,mum@x.org,ada@x.org,25",
        "Name,Mailing address,Email 2,Email,Extra credit,Extra time\nAda King,1 High St,old@x.org,ada@x.org,5,25",
        "Student #,Name,Email,Extracurricular,Extra\n20231,Ada King,ada@x.org,Chess,25",
        "Student,Student Name,University e-mail,Extra time (%)\n20231,Ada King,ada@x.org,25",
        "Full name,Last name,Email,Extra time\nAda King,King,ada@x.org,25",
        "First name,Name,Email,Extra time\nAda,Ada King,ada@x.org,25",
        "Legal Surname,Forename(s),Email address,Extra time\nKing,Ada,ada@x.org,25",
        "Student First Name,Student Last Name,Student Email,Extra time\nAda,King,ada@x.org,25",
        "First name,Last name (family name),Email,Extra time (examinations)\nAda,King,ada@x.org,25",
        "Nombre,Primer apellido,Segundo apellido,Correo,Tiempo extra\nAda,King,Byron,ada@x.org,25",
        "email;first name;last name;extra time\nada@x.org;Ada;King;25",
        "Apellidos;Nombres;Correo electrónico;Tiempo extra\nKing;Ada;ada@x.org;25",
        "Nom;Prénom;Adresse électronique;Tiers-temps\nKing;Ada;ada@x.org;25",
    ] {
        let clean = read(b"email,name,extra time\nada@x.org,Ada King,25").unwrap().students;
        assert_eq!(read(file.as_bytes()).unwrap().students, clean, "{file}");
    }
}

#[test]
fn two_columns_that_fit_alike_are_named() {
    let refusal = read(b"Name,School email,Personal email\nAda,ada@x.org,ada@y.org").unwrap_err().0;
    assert!(refusal.contains("'School email' and 'Personal email'"), "{refusal}");
}

#[test]
fn a_length_of_time_is_never_taken_for_no_extra_time_or_for_a_percentage() {
    for (title, cell) in [("", "0:30"), ("", "0h30"), ("", "00:15:00"), ("", "0-25%"), (" (hours)", "3")] {
        let roster = read(format!("email,name,extra time{title}\na@x.org,A,{cell}").as_bytes()).unwrap();
        assert_eq!((roster.students.len(), roster.rejected.len()), (0, 1), "{cell}");
    }
}

#[test]
fn a_list_in_mac_roman_is_refused_by_name_and_other_old_encodings_are_read() {
    let list = |names: &[&str]| {
        let rows = names.iter().enumerate().map(|(number, name)| format!("s{number}@x.org,{name}\r"));
        format!("email,name\r{}", rows.collect::<String>())
    };
    let several = ["Zoë Müller", "René Groß", "Björn Åberg", "François Lefèvre"];
    for names in [&several[..], &["René Dupont"], &["Jürgen Weber"], &["Ana García"], &["Luis Muñoz"], &["João Silva"]]
    {
        let refusal = read(&encoding_rs::MACINTOSH.encode(&list(names)).0).unwrap_err().0;
        assert!(refusal.contains("Mac Roman") && refusal.contains("CSV UTF-8"), "{refusal}");
    }
    for (encoding, names) in [
        (encoding_rs::WINDOWS_1252, &several[..]),
        (encoding_rs::WINDOWS_1252, &["Sean O’Brien", "Ann Smith–Jones", "Ra’ed Haddad"]),
        (encoding_rs::WINDOWS_1250, &["Tomáš Dvořák", "Žofie Šťastná", "Jiří Růžička"]),
        (encoding_rs::WINDOWS_1251, &["Иван Петров", "Мария Соколова"]),
    ] {
        let students = read(&encoding.encode(&list(names)).0).unwrap().students;
        assert_eq!(students.iter().map(|student| student.name.as_str()).collect::<Vec<_>>(), names);
    }
}
