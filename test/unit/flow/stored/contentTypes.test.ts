import { checkEach } from "../check";

describe("a file that is served with its uploader's content type", () => {
  checkEach("main.go", {
    "is found in Go, unless the same function sets a policy": `package main
      import ("net/http"; "gorm.io/gorm")
      type Upload struct { gorm.Model; MimeType string }
      func add(db *gorm.DB, r *http.Request) { db.Create(&Upload{MimeType: r.FormValue("type")}) }
      func show(w http.ResponseWriter, upload *Upload) {
        w.Header().Set("Content-Type", upload.MimeType) // ! uploaded-content-type
      }
      func preview(w http.ResponseWriter, upload *Upload) {
        w.Header().Set("Content-Type", upload.MimeType)
        w.Header().Set("Content-Security-Policy", "default-src 'none'")
      }`,
  });
  checkEach("app.py", {
    "is found in Flask, unless it is an attachment": `
from flask import Flask, request, send_file
app = Flask(__name__)
class Upload(Base):
    __tablename__ = "uploads"
@app.post("/")
def add():
    session.add(Upload(content_type=request.files["file"].content_type))
@app.get("/")
def show():
    upload = Upload.query.first()
    send_file("file", mimetype=upload.content_type, as_attachment=True)
    return send_file("file", mimetype=upload.content_type) # ! uploaded-content-type
`,
  });
  checkEach("App.java", {
    "is found in a servlet's response": `import jakarta.persistence.Entity;
      import org.springframework.web.bind.annotation.*;
      import org.springframework.web.multipart.MultipartFile;
      @Entity class Upload { String contentType; }
      class Uploads {
        @PostMapping("/") void add(@RequestParam MultipartFile file) {
          Upload upload = new Upload();
          upload.contentType = file.getContentType();
          uploadRepository.save(upload);
        }
        private void show(Upload upload) { response.setContentType(upload.contentType); } // ! uploaded-content-type
      }`,
  });
});
